import { z } from "zod";
import { commentRequest } from "@/lib/contract/comments";
import { addComment, resolveThread } from "@/lib/review/comments/writing";
import { pageAt, pagePath } from "../paths";
import { defineTool } from "../tool";

const id = z.int().min(1);

export const comment = defineTool({
  name: "comment",
  title: "Comment or reply",
  description:
    "Adds a comment, and leaves the page's text alone. Give `quote` to comment on a passage, `reply_to` to answer in a thread, `suggestion` to discuss one, or none of them for the whole page. `@` and a person's name or email address puts it in their inbox. To propose wording, use `suggest`.",
  input: z.strictObject({
    path: pagePath,
    text: commentRequest.shape.text.describe("Plain text, not Markdown"),
    quote: commentRequest.shape.quote.describe("Words that the page has exactly once, copied with their Markdown"),
    reply_to: id.optional().describe("The id of any comment in the thread. A reply reopens a resolved one"),
    suggestion: id.optional().describe("The id of a suggestion on this page"),
  }),
  effect: "adds",
  async run(context, { path, ...request }) {
    const { ref } = await pageAt(context, path);
    const sent = await addComment(context, context.workers, ref, request);
    const names = (people: { name: string }[]) => (people.length > 0 ? people.map(({ name }) => name) : undefined);
    const note = sent.not_notified.length > 0 ? "Those in `not_notified` cannot read this page." : undefined;
    return [{ comment: sent.id, mentions: names(sent.mentions), not_notified: names(sent.not_notified), note }];
  },
});

export const resolve = defineTool({
  name: "resolve",
  title: "Resolve a thread",
  description:
    "Marks a thread as dealt with. Nothing is deleted, and a reply reopens it. Unless you may edit the page, you can resolve only threads that you began.",
  input: z.strictObject({ path: pagePath, comment: id.describe("The id of any comment in the thread") }),
  effect: "changes",
  async run(context, { path, comment }) {
    const { ref } = await pageAt(context, path);
    return [{ thread: (await resolveThread(context, context.workers, ref, comment, true)).id, resolved: true }];
  },
});
