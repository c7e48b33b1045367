import type { Client, Item, ResolvedLink } from "@/lib/client";
import { randomKey } from "@/lib/client/transport";
import type { LinkTarget } from "@/lib/contract/links";
import { respell } from "@/lib/links/respell";
import { relativePath } from "@/lib/links/spelling";
import { folderOf, nameOf } from "@/lib/paths";
import { storeAttachment } from "./attachments/store";

type LinkedFile = Extract<LinkTarget, { kind: "file" }>;

/** Those of the files that a document links to which are attached to it, by version. */
async function ownFiles(client: Client, id: number, links: ResolvedLink[]) {
  const own = new Map<string, LinkedFile>();
  for (const { to } of links) {
    if (to?.kind !== "file" || own.has(to.version)) continue;
    for await (const { version, item } of client.files.versions(to.path)) {
      if (version !== to.version) continue;
      if (item?.collection === "documents" && item.id === id) own.set(version, to);
      break;
    }
  }
  return own;
}

/** Returns the target of a link from the article to its copy. */
async function attachCopy(client: Client, article: Item, { path, version }: LinkedFile) {
  const { body } = await client.files.get(path, { version });
  const file = new File([await new Response(body).blob()], nameOf(path));
  const page = { item: { collection: "articles" as const, id: article.id }, path: article.path };
  return relativePath(folderOf(article.path), await storeAttachment(client, { id: randomKey(), file }, page));
}

/**
 * The copy goes into the document's folder, so that its relative links still lead somewhere. It gets its own copies of
 * the document's files, which only the document's readers can read. `uncopied` counts those that it did not get.
 */
export async function copyToArticle(client: Client, id: number): Promise<{ article: Item; uncopied: number }> {
  // Read afresh: the document may have been made private since it was opened.
  const { title, body, path } = await client.documents.get(id);
  const [{ visibility }, links] = await Promise.all([client.documents.sharing(id), client.documents.links(id)]);
  const files = await ownFiles(client, id, links);
  // A link that a move has outdated works only in the text that had it then.
  const fields = { title, body: respell({ body, links }), folder: folderOf(path), visibility };
  const article = await client.articles.create(fields);

  const targets = new Map<string, string>();
  for (const [version, file] of files) {
    const target = await attachCopy(client, article, file).catch(() => undefined);
    if (target) targets.set(version, target);
  }
  const toCopies = links.map((link) => ({
    ...link,
    update: (link.to?.kind === "file" && targets.get(link.to.version)) || link.update,
  }));
  const saved =
    targets.size > 0 &&
    (await client.articles.save(article, { body: respell({ body, links: toCopies }) }).catch(() => undefined));
  return saved ? { article: saved, uncopied: files.size - targets.size } : { article, uncopied: files.size };
}
