import type { Item } from "@/lib/client";
import { diffWords } from "@/lib/merge";
import { mostVersions } from "../remote/held-version";
import { textAt } from "../remote/history";
import type { Context } from "../steps/context";
import { plainText } from "../text/encoding";
import { mergeOrKeep } from "../text/merge-page";
import { itemOf, type Pair } from "../types";

const wordsIn = (text: string) => text.trim().split(/\s+/).length;

const wordsApart = (before: string, after: string) =>
  diffWords(before, after).reduce((sum, { kind, text }) => sum + (kind === "same" ? 0 : wordsIn(text)), 0);

/**
 * The earlier text that a file which was never synced differs least from, and of several the latest. Taken from today's,
 * its suggestion would undo all that was saved since it was checked out. A guess will do, since a person looks.
 */
export async function likelyBase({ client, author }: Context, pair: Pair, item: Item, mine: string): Promise<string> {
  const { collection, id } = itemOf(pair);
  const today = plainText(item.body);
  if (today === mine) return today;
  let nearest = { text: today, distance: wordsApart(today, mine) };
  // A file has its own accepted suggestions, even where it never got the edits between them.
  let [later, withAccepted, isAccepted, misses] = [today, today, false, 0];
  for await (const { version, suggestion } of client[collection].versions(id, { grouped: true })) {
    if (version > item.version) continue;
    const text = version === item.version ? today : ((await textAt(client, pair, version)) ?? later);
    if (!isAccepted) withAccepted = mergeOrKeep({ base: later, mine: withAccepted, theirs: text }, "theirs");
    for (const candidate of new Set([withAccepted, text])) {
      const distance = wordsApart(candidate, mine);
      if (distance < nearest.distance) [nearest, misses] = [{ text: candidate, distance }, 0];
    }
    if (nearest.distance === 0 || ++misses > mostVersions) break;
    [later, isAccepted] = [text, suggestion?.token_name === author.token_name];
  }
  return nearest.text;
}
