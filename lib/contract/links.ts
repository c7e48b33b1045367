import { z } from "zod";
import { collection, integer, numberInPath, requestOf, text } from "./fields";
import { limits } from "./limits";
import { named } from "./schema-names";

const written = {
  syntax: z.enum(["url", "wiki"]).describe("`url` for Markdown and HTML, `wiki` for [[double brackets]]"),
  target: text.describe("Percent-decoded, without query or fragment"),
};

const linkTarget = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("item"), path: z.string(), collection, id: z.int(), title: z.string() }),
  z.object({
    kind: z.literal("file"),
    path: z.string(),
    version: z.string(),
    type: z.string(),
    url: z.string(),
    private_to: z.string().nullable().describe("The private item that it is attached to, as `documents/12`"),
  }),
  z.object({ kind: z.literal("folder"), path: z.string() }),
]);
export type LinkTarget = z.infer<typeof linkTarget>;

const resolvedLink = z.object({
  ...written,
  to: linkTarget.nullable().describe("Null if the link is broken, or leads to something that you may not read"),
  update: z.string().nullable().describe("If a move has outdated `target`, what to write in its place"),
});
export type ResolvedLink = z.infer<typeof resolvedLink>;
export type WrittenLink = Pick<ResolvedLink, "syntax" | "target">;

export const linksQuery = z.object({
  version: numberInPath.optional().describe("An earlier version, whose files are then those of its time"),
});

export const linksAnswer = named("Links", z.object({ version: z.int(), items: z.array(resolvedLink) }));

const upToLimit = <Entry extends z.ZodType>(entry: Entry) =>
  z.array(entry).max(limits.linkLookups, `must hold at most ${limits.linkLookups}`);

export const linksRequest = named("LinksRequest", requestOf({ links: upToLimit(requestOf(written)) }));

export const backlink = z.object({ collection, id: z.int(), title: z.string(), path: z.string() });
export type Backlink = z.infer<typeof backlink>;

export const brokenLinksRequest = named(
  "BrokenLinksRequest",
  requestOf({ items: upToLimit(requestOf({ collection, id: integer })) }),
);

const withBrokenLinks = z.object({
  collection,
  id: z.int(),
  links: z.array(z.object({ ...written, embed: z.boolean() })),
});
export type WithBrokenLinks = z.infer<typeof withBrokenLinks>;

export const brokenLinksAnswer = named("BrokenLinks", z.object({ items: z.array(withBrokenLinks) }));

/** A public page serves the team's files and its article's own. */
export const staysPrivate = ({ to }: ResolvedLink, articleId: number) =>
  to?.kind === "file" && to.private_to !== null && to.private_to !== `articles/${articleId}`;
