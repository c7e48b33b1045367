import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { type Client, ConflictError, createClient } from "@/lib/client";
import { seeded, vocabulary } from "../prose";
import type { Team } from "./recorder";
import { folderFor } from "./workspace";

/** Neighbouring seeds would begin alike. */
export const randomFor = (index: number) => seeded(Math.imul(index + 1, 0x9e3779b1));

/** A few pages, and a few words, get most of the attention. */
const popular = (count: number, random: () => number) => Math.floor(count ** random());

const wordFrom = (random: () => number) => vocabulary[popular(vocabulary.length, random)] as string;

export const clientOf = (url: string, cookie: string) =>
  createClient({
    url,
    fetch(address, init) {
      const headers = new Headers(init?.headers);
      headers.set("cookie", cookie);
      return fetch(address, { ...init, headers });
    },
  });

/** Every browser follows the feed. Only some streams are read closely, since this process shares the server's cores. */
export async function listen({ url, recorder }: Team, cookie: string, isTimed: boolean) {
  const headers = { accept: "text/event-stream", cookie };
  const request = get(`${url}/changes?cursor=now&presence=true&files=true`, { headers, signal: recorder.signal });
  const [stream] = (await once(request.on("error", recorder.stop), "response")) as [IncomingMessage];
  stream
    .on("error", recorder.stop)
    .on("end", () => recorder.stop(new Error(`A stream ended, as ${stream.statusCode}.`)));
  if (!isTimed) return void stream.resume();
  const parser = createParser({
    onEvent({ event, data }) {
      const { id, version, action } = JSON.parse(data);
      const sentAt = !event && action === "edited" && recorder.sentAt.get(`${id} ${version}`);
      if (sentAt) recorder.note("hearing of someone's save", sentAt);
    },
  });
  stream.setEncoding("utf8").on("data", parser.feed);
}

/** Everyone reads and searches. One in five is also writing, and saves often. */
export function workAsPerson({ url, pages, recorder }: Team, cookie: string, index: number) {
  const client = clientOf(url, cookie);
  const { documents } = client;
  const random = randomFor(index);
  let open = popular(pages, random);

  recorder.every(30, random, () => {
    open = popular(pages, random);
    const beside = [documents.comments(open).list(), documents.suggestions(open).list(), documents.backlinks(open)];
    const reads = [
      documents.get(open),
      documents.sharing(open),
      documents.links(open),
      ...beside.map((list) => list.page()),
    ];
    return recorder.time("opening a page, six requests", () => Promise.all(reads));
  });
  recorder.every(120, random, () =>
    recorder.time("listing a folder", () => client.tree.list({ folder: folderFor(open) }).page()),
  );
  recorder.every(60, random, () => {
    const words = Array.from({ length: 1 + Math.floor(random() * 3) }, () => wordFrom(random));
    return recorder.time("searching", () => client.search(words.join(" "), { limit: 20 }).page());
  });
  recorder.every(300, random, () =>
    recorder.time("commenting", () =>
      documents.comments(open).add({ text: "Is this right?", version: 1, range: [3, 9] }),
    ),
  );
  if (index % 5 !== 0) return;

  const own = 1 + Math.floor(random() * pages);
  recorder.every(15, random, () => documents.announce(own, `editor-${index}`, { unsaved: random() < 0.5 }));
  recorder.every(15, random, async () => {
    const item = await documents.get(own);
    const body = `${item.body} ${wordFrom(random)}`;
    recorder.sentAt.set(`${own} ${item.version + 1}`, performance.now());
    await recorder.time("saving", () => documents.save(item, { body }).catch(unlessConflict));
  });
}

function unlessConflict(error: unknown) {
  if (!(error instanceof ConflictError)) throw error;
}

export function runScript({ pages, recorder }: Team, { documents }: Client, index: number) {
  const random = randomFor(-2 - index);
  const anyPage = () => 1 + Math.floor(random() * pages);
  recorder.every(0.5, random, () => recorder.time("a script's read", () => documents.get(anyPage())));
  recorder.every(1, random, () => {
    const edits = [{ op: "append" as const, text: `- ${wordFrom(random)}` }];
    return recorder.time("a script's write", () => documents.edit(anyPage(), { edits }));
  });
}
