import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Backlink, ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { wikiTargetsFor } from "@/lib/links/spelling";
import { folderOf } from "@/lib/paths";
import { client } from "../_data/client";
import { readRecent } from "../_data/recent";
import { readPathOf } from "../_items/address";

const offered = 8;

async function findPages(typed: string, signal: AbortSignal): Promise<Backlink[]> {
  const limit = offered + 1;
  if (typed.trim() === "") return readRecent(limit, signal);
  return (await client.search(typed.slice(0, limits.queryCharacters), { limit, signal }).page()).items;
}

/** For each page, the shortest wiki link that leads to it from `item`, or else a link to its address. */
async function linksTo(item: ItemRef, pages: Backlink[], signal: AbortSignal) {
  const asked = pages.flatMap(({ path }) =>
    wikiTargetsFor(path).map((target) => ({ syntax: "wiki" as const, target })),
  );
  const resolved = asked.length > 0 ? await client[item.collection].resolveLinks(item.id, asked, { signal }) : [];
  return pages.map((page) => {
    const target = resolved.find(({ to }) => to?.kind === "item" && pathOf(to) === pathOf(page))?.target;
    if (target === undefined) return `[${page.title.replace(/[\\[\]*_`<$~%&|]/g, "\\$&")}](${readPathOf(page)})`;
    // Double brackets have no way to escape a bracket.
    const label = page.title.replaceAll("[", "(").replaceAll("]", ")");
    return target === page.title ? `[[${target}]]` : `[[${target}|${label}]]`;
  });
}

const optionFor = ({ title, path }: Backlink, link: string): Completion => ({
  label: title,
  detail: folderOf(path),
  apply(view, _, from, to) {
    const closing = /^\]{0,2}/.exec(view.state.sliceDoc(to, to + 2))?.[0] ?? "";
    // In a table's row, a bare bar would end the cell.
    const insert = /^[\s>]*\|/.test(view.state.doc.lineAt(from).text) ? link.replace(/\\?\|/g, "\\|") : link;
    const changes = { from, to: to + closing.length, insert };
    view.dispatch({ changes, selection: { anchor: from + insert.length }, userEvent: "input.complete" });
  },
});

async function offerPages(item: ItemRef, context: CompletionContext): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/(?<![!\\])\[\[[^[\]|#]*/);
  if (!typed || /Code/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  const asking = new AbortController();
  context.addEventListener("abort", () => asking.abort(), { onDocChange: true });
  try {
    const found = await findPages(typed.text.slice(2), asking.signal);
    const pages = found.filter((page) => pathOf(page) !== pathOf(item)).slice(0, offered);
    const links = await linksTo(item, pages, asking.signal);
    return { from: typed.from, filter: false, options: pages.map((page, nth) => optionFor(page, links[nth] ?? "")) };
  } catch {
    // Offline, the link is typed by hand. The status line says why.
    return null;
  }
}

const theme = EditorView.theme({
  ".cm-tooltip.cm-tooltip-autocomplete": {
    background: "var(--color-raised)",
    border: "1px solid var(--color-line)",
    borderRadius: "8px",
    boxShadow: "var(--shadow-float)",
    padding: "4px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    font: "inherit",
    fontSize: "14px",
    maxHeight: "20em",
    maxWidth: "min(32em, 80vw)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { borderRadius: "6px", padding: "7px 8px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--color-hover)",
    color: "inherit",
  },
  ".cm-completionDetail": { color: "var(--color-muted)", fontSize: "12px", fontStyle: "normal", marginLeft: "12px" },
});

/** A menu at the cursor, which lists what `autocomplete` offers together with what any other such source does. */
export const completionFrom = (autocomplete: CompletionSource) => [
  EditorState.languageData.of(() => [{ autocomplete }]),
  menu,
];

const menu = [
  autocompletion({ icons: false }),
  Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  theme,
];

/** Typing `[[` offers pages. */
export const pageCompletion = (item: ItemRef) => completionFrom((context) => offerPages(item, context));
