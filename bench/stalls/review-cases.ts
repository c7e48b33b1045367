import { limits } from "@/lib/contract/limits";
import { large, withHistory } from "./item-cases";
import { texts } from "./texts";
import { type Case, from, times } from "./workspace";

/** The heaviest comments and suggestions. */
export const reviewCases: Record<string, Case> = {
  async "comment on an earlier version of 5 MiB"(workspace) {
    const item = await withHistory(workspace, 2);
    return workspace.ready(`POST ${item}/comments`, {
      text: "Why?",
      version: 1,
      quote: large.slice(-limits.quoteCharacters),
    });
  },

  async "list 1,000 of the longest comments"({ create, send, ready }) {
    const body = texts.prose(100_000);
    const item = await create(body);
    const text = large.slice(0, limits.commentCharacters);
    for (let start = 0; start < limits.commentPageSize; start += 20) {
      const comments = times(20, (index) => ({ text, version: 1, range: [index, index + limits.quoteCharacters] }));
      await Promise.all(comments.map((comment) => send(`POST ${item}/comments`, comment)));
    }
    await send(`PUT ${item}`, { body: `First\n\n${body}` }, from(1));
    return ready(`GET ${item}/comments`);
  },

  async "suggest 5 MiB, read and accept it"(workspace) {
    const item = await withHistory(workspace, 2);
    const suggest = workspace.ready(`POST ${item}/suggestions`, { base_version: 1, body: `First\n\n${large}` });
    return async () => {
      await suggest();
      await workspace.send(`GET ${item}/suggestions/1`);
      await workspace.send(`POST ${item}/suggestions/1/accept`, {});
    };
  },
};
