import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { fitsBodyLimit } from "@/lib/contract/fields";
import type { WrittenLink } from "@/lib/contract/links";
import { endsWith, isBare, keysFor } from "@/lib/links/spelling";
import { type FieldValue, fieldsOf } from "@/lib/markdown/fields";
import { linksIn } from "@/lib/markdown/links";
import { folderOf, nameOf, pathKey } from "@/lib/paths";
import type { Bytes } from "./bytes";
import type { MarkdownFile } from "./read-markdown";
import type { Job } from "./run";

/** A file, by where it comes from and where it is to go. */
type Named = Pick<Job, "wanted" | "target">;

interface Use<Page> {
  page: Page;
  /** As its file says. */
  isPrivate: boolean;
  /** False where the link might mean another file of that name. */
  isSure: boolean;
}

/** A field such as `cover: "[[pond.png]]"` is no link, but its picture is the page's all the same. */
const linksInField = (value: FieldValue): WrittenLink[] =>
  typeof value === "string"
    ? [{ syntax: "url", target: value.slice(0, 1000).replace(/^!?\[\[|(?:\|.*)?\]\]$/g, "") }]
    : Object.values(value).flatMap(linksInField);

/** Enough for the front matter of a page that is too large to read. */
const headBytes = 512 * 1024;

const looseText = (content: Uint8Array) =>
  new TextDecoder(getBOMEncoding(content) ?? "utf-8").decode(content).replaceAll("\0", "");

const saysPrivate = (text: string) => /visibility\W{1,5}private/i.test(text);

/**
 * Which pages of an import use which of its files. That must be known before a file is stored, when the server cannot
 * resolve a link to it yet, and errs towards privacy: a link that is not an exact path counts for all of that name.
 */
export class FileUses<Page extends Named = Job> {
  /** The first page that may be private and whose links are unknown, so that any file may be its own. */
  unreadPage: Page | undefined;
  private readonly paths: Set<string>;
  /** The first two paths with each name. */
  private readonly namesakes = new Map<string, string[]>();
  private readonly byPath = new Map<string, Use<Page>[]>();
  private readonly byName = new Map<string, Use<Page>[]>();
  private readonly exported = new Map<string, Page>();

  constructor(files: Page[]) {
    this.paths = new Set(files.map(({ wanted }) => pathKey(wanted)));
    for (const path of this.paths) {
      this.namesakes.set(nameOf(path), [...(this.namesakes.get(nameOf(path)) ?? []), path].slice(0, 2));
    }
  }

  add(page: Page, { body, visibility, exportedAs }: Pick<MarkdownFile, "body" | "visibility" | "exportedAs">) {
    if (this.paths.size === 0) return;
    if (exportedAs) this.exported.set(exportedAs, page);
    const named = visibility === "private" ? fieldsOf(body).flatMap(({ value }) => linksInField(value)) : [];
    for (const link of [...linksIn(body), ...named]) {
      const exact = keysFor(link, pathKey(folderOf(page.wanted))).find((key) => this.paths.has(key));
      const name = pathKey(nameOf(link.target));
      const [only, another] = this.namesakes.get(name) ?? [];
      if (!only) continue;
      const isSure = exact !== undefined || (!another && isBare(link) && endsWith(only, link.target));
      const [uses, key] = exact === undefined ? [this.byName, name] : [this.byPath, exact];
      if (!uses.has(key)) uses.set(key, []);
      uses.get(key)?.push({ page, isPrivate: visibility === "private", isSure });
    }
  }

  /** A private page that is refused must not leave its pictures to the team. */
  addUnreadable(page: Page, content: Uint8Array) {
    const body = looseText(content);
    if (this.paths.size === 0 || !saysPrivate(body)) return;
    // The parser may give up on a text past the limit, and a name in another encoding matches no file.
    if (!fitsBodyLimit(body) || linksIn(body).some(({ target }) => target.includes("\ufffd"))) this.unreadPage ??= page;
    else this.add(page, { body, visibility: "private" });
  }

  /** A page that was not read at all may be private, unless its start can be read and does not say so. */
  async addUnread(page: Page, file?: Bytes) {
    if (this.paths.size === 0 || this.unreadPage) return;
    const head = await file?.read(0, Math.min(file.size, headBytes)).catch(() => undefined);
    if (!head || saysPrivate(looseText(head))) this.unreadPage = page;
  }

  of(file: Page): Use<Page>[] {
    const path = pathKey(file.wanted);
    const uses = [...(this.byPath.get(path) ?? []), ...(this.byName.get(nameOf(path)) ?? [])];
    return file.wanted === file.target ? uses : uses.map((use) => ({ ...use, isSure: false }));
  }

  /** The page that an export calls `documents/12`. */
  exportedAs(name: string): Page | undefined {
    return this.exported.get(name);
  }
}
