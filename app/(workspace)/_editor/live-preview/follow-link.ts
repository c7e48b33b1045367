import { syntaxTree } from "@codemirror/language";
import { type EditorState, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { isApple } from "@/app/_ui/use-shortcut";
import { closest, frontMatterEnd } from "@/lib/editor/markup/syntax";
import { openAddress, openItem, parseAddress } from "../../_items/address";
import { linkReader, markdownOf } from "./link-reader";

function linkAt(state: EditorState, position: number, side: -1 | 0 | 1) {
  const inner = syntaxTree(state).resolveInner(position, side);
  const node = closest(inner, /^(?:Link|WikiLink|Autolink)$/) ?? closest(inner, /^Image$/) ?? closest(inner, /^URL$/);
  return node && position > frontMatterEnd(state.doc) ? markdownOf(state, node) : undefined;
}

/** Pages open here, and anything else in a new tab. Headings have their anchors in the reading view. */
function open(href: string) {
  const address = href.startsWith("#") ? location.pathname.replace(/^\/edit/, "/read") + href : href;
  const page = parseAddress(address.replace(/#.*/s, ""));
  if (!page) window.open(address, "_blank", "noreferrer");
  else if (address.includes("#")) openAddress(address);
  else openItem(page.item);
}

const follower = ViewPlugin.define((view) => {
  /** A link that was asked for before it was known where it leads. */
  let waiting: string | undefined;
  function follow(markdown: string | undefined) {
    const target = markdown === undefined ? undefined : view.state.field(linkReader)(markdown);
    waiting = target?.kind === "pending" ? markdown : undefined;
    if (target && "href" in target) queueMicrotask(() => open(target.href));
    return markdown !== undefined;
  }
  return {
    follow,
    update: ({ selectionSet }: ViewUpdate) => void follow(selectionSet ? undefined : waiting),
  };
});

export function followLinkAtCursor(view: EditorView) {
  const { head } = view.state.selection.main;
  return !!view.plugin(follower)?.follow(linkAt(view.state, head, 1) ?? linkAt(view.state, head, -1));
}

const clicks = EditorView.domEventHandlers({
  mousedown(event, view) {
    const link = (event.target as Element).closest(".cm-link, .cm-address, .cm-picture");
    if (!link || event.button !== 0 || !(isApple() ? event.metaKey : event.ctrlKey)) return false;
    return view.plugin(follower)?.follow(linkAt(view.state, view.posAtDOM(link), link.matches(".cm-picture") ? -1 : 1));
  },
});

function tooltipAt(state: EditorState): Tooltip | null {
  const { head, empty } = state.selection.main;
  const markdown = empty ? linkAt(state, head, 0) : undefined;
  const target = markdown === undefined ? undefined : state.field(linkReader)(markdown);
  if (target?.kind !== "link" && target?.kind !== "broken") return null;
  const create = () => {
    const dom = document.createElement(target.kind === "link" ? "a" : "div");
    dom.className = "cm-link-tip";
    dom.textContent = target.kind === "link" ? "Follow link" : target.reason;
    dom.onmousedown = (event) => event.preventDefault();
    if (target.kind === "broken") return { dom };
    const onclick = (event: Event) => {
      event.preventDefault();
      open(target.href);
    };
    return { dom: Object.assign(dom, { href: target.href, title: target.href, tabIndex: -1, onclick }) };
  };
  return { pos: head, above: true, create };
}

/** A plain click puts the cursor in a link, and this offers to follow it, which is the only way on a phone. Typing closes it. */
const offer = StateField.define<{ isWanted: boolean; tooltip: Tooltip | null }>({
  create: () => ({ isWanted: false, tooltip: null }),
  update(before, { selection, docChanged, state, startState, changes }) {
    const isWanted = selection ? !docChanged : before.isWanted;
    if (!isWanted) return { isWanted, tooltip: null };
    if (selection || state.field(linkReader) !== startState.field(linkReader))
      return { isWanted, tooltip: tooltipAt(state) };
    const { tooltip } = before;
    return docChanged && tooltip ? { isWanted, tooltip: { ...tooltip, pos: changes.mapPos(tooltip.pos) } } : before;
  },
  provide: (field) => showTooltip.from(field, ({ tooltip }) => tooltip),
});

export const followLinks = [follower, clicks, offer];
