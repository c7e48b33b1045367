import { type MarkdownFile, readMarkdown } from "@/lib/transfer/read-markdown";
import { Unreadable } from "@/lib/transfer/unreadable";
import { readPage } from "../text/encoding";
import type { Context } from "./context";

/** The page that an import would make of a file, but with all of its text, so that it comes back the same. */
export function newPageOf({ settings }: Context, path: string, bytes: Uint8Array): MarkdownFile {
  const { text } = readPage(bytes, settings.encoding);
  const page = readMarkdown(path, Buffer.from(text), settings.workspace);
  if (page.origin) {
    throw new Unreadable("It is an export of a page. Merge it back with `keepboth import`, and remove it from here.");
  }
  return { ...page, body: text };
}
