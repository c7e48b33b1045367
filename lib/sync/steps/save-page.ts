import { ConflictError, type Item } from "@/lib/client";
import { fitsBodyLimit } from "@/lib/contract/fields";
import { titleOf } from "@/lib/transfer/read-markdown";
import { tooLarge } from "@/lib/transfer/unreadable";
import { hashOf } from "../hash";
import type { Synced } from "../state";
import { inStyleOf, plainText } from "../text/encoding";
import { Overtaken } from "../types";
import { type Context, wasRefused } from "./context";

/** A page that people are typing in may refuse a save right after it was read. */
const mostSaves = 50;

/** Works a save out again from the page in each refusal, at once, before that is stale too. */
export async function untilSaved<Result>(item: Item, save: (item: Item) => Promise<Result>): Promise<Result> {
  for (let saves = 0; saves < mostSaves; saves++) {
    try {
      return await save(item);
    } catch (error) {
      if (!(error instanceof ConflictError) || error.deleted) throw error;
      item = error.current;
    }
  }
  throw new Overtaken();
}

/** A title follows its file's heading or name for as long as it is the one that they give. */
export function titleAfter(item: Item, text: string, path: string): string | undefined {
  return item.title === titleOf(plainText(item.body), item.path) ? titleOf(text, path) : undefined;
}

/** Records the attempt first, so that a later run can tell whether a save whose answer never came was made. */
export async function sendMerged({ state, sender }: Context, last: Synced, item: Item, mine: string, merged: string) {
  const body = inStyleOf(item.body, merged);
  if (!fitsBodyLimit(body)) throw tooLarge();
  const attempt = { from: String(item.version), result: hashOf(merged), text: mine };
  const earlier = last.pair.attempts?.filter(({ result }) => result !== attempt.result) ?? [];
  state.save({ ...last, pair: { ...last.pair, attempts: [...earlier, attempt] } });
  const changes = { body, title: titleAfter(item, merged, item.path) };
  return sender.savePage({ ref: last.pair.ref, version: item.version }, changes).catch((error) => {
    if (wasRefused(error)) state.save(last);
    throw error;
  });
}
