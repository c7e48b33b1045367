import { type MouseEvent, useEffect, useEffectEvent, useRef } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { isModifiedClick } from "@/app/_ui/modified-click";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { isLetter } from "@/app/_ui/use-shortcut";
import { ReaderComments } from "../_comments/comments";
import { useAccess } from "../_data/use-access";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { openAddress, parseAddress } from "../_items/address";
import { useViewSwitch } from "../_items/use-view-switch";
import { Backlinks } from "../_links/backlinks";
import { useLinks } from "../_links/use-links";
import { Breadcrumbs } from "./breadcrumbs";
import { Byline } from "./byline";
import { DraftNotice } from "./draft-notice";
import { Outline, OutlineMenu } from "./outline";
import { topLine } from "./place/source-lines";
import { usePlace } from "./place/use-place";
import { Toolbar } from "./toolbar";
import { useLiveTicks } from "./use-live-ticks";
import { useOutline } from "./use-outline";
import { usePrintWhole } from "./use-print-whole";
import { useTicks } from "./use-ticks";

/** Shows the latest saved version, or the live text. Unsaved text stays in the session, for the editor. */
export function Reader({ item, session }: EditorProps) {
  const { base, newer, joined, title: liveTitle } = useEditorState(session);
  const saved = newer ?? base;
  const { can } = useAccess(item);
  const [ticks, liveTicks] = [useTicks({ item, session }, saved.body), useLiveTicks(session)];
  const { body, saving, tick } = joined ? liveTicks : ticks;
  const title = joined ? liveTitle : saved.title;
  const resolve = useLinks(item);
  const scroller = useRef<HTMLElement>(null);
  const article = useRef<HTMLElement>(null);
  const outline = useOutline({ scroller, article });
  const edit = useViewSwitch(item, "edit", () =>
    scroller.current && article.current ? topLine(scroller.current, article.current, body) : undefined,
  );
  usePlace(item, { scroller, article }, body);
  usePrintWhole(article);
  usePageTitle(saved.title);
  useEditKey(() => can.edit && edit());

  return (
    <>
      <Toolbar
        item={item}
        session={session}
        version={saved.version}
        saving={saving}
        outline={<OutlineMenu {...outline} />}
        onEdit={edit}
      />
      <div className="flex min-h-0 flex-1 max-lg:flex-col print:block">
        <section
          ref={scroller}
          aria-label="Page"
          tabIndex={-1}
          className="relative min-h-0 min-w-0 flex-1 overflow-y-auto outline-none contain-strict [overflow-anchor:none] print:overflow-visible print:contain-none"
          onClickCapture={followLink}
        >
          <div className="flex justify-center print:block">
            <div className="w-full min-w-0 max-w-3xl px-5 pt-3 pb-24 sm:px-10 sm:pt-7 print:max-w-none print:p-0">
              <Breadcrumbs path={saved.path} />
              <h1
                dir="auto"
                className="wrap-anywhere mt-2 font-semibold text-[28px] leading-tight tracking-tight sm:text-[32px]"
              >
                {title}
              </h1>
              <Byline collection={item.collection} item={saved} />
              <article ref={article} className="[&_[tabindex='-1']]:outline-none">
                <Markdown source={body} title={title} resolve={resolve} onToggleTask={can.edit ? tick : undefined} />
              </article>
              {body.trim() === "" && <p className="text-base text-muted">This page has no text yet.</p>}
              <Backlinks item={item} />
            </div>
            <div className="w-56 shrink-0 in-data-comments:hidden max-xl:hidden print:hidden">
              <Outline {...outline} />
            </div>
          </div>
        </section>
        <ReaderComments item={item} session={session} scroller={scroller} article={article} source={body} />
      </div>
      <DraftNotice item={item} session={session} onEdit={edit} />
    </>
  );
}

/** Links to a heading or an item, however they are spelled, open in place and get an entry in the history. */
function followLink(event: MouseEvent) {
  const link = (event.target as Element).closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return;
  if (isModifiedClick(event)) return;
  if (parseAddress(link.pathname)?.view !== "read") return;
  event.preventDefault();
  const search = link.getAttribute("href")?.startsWith("#") ? "" : link.search;
  openAddress(link.pathname + search + link.hash);
}

/** E by itself, unless a field, a menu or a dialog has the keyboard. */
function useEditKey(edit: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { ctrlKey, metaKey, altKey, shiftKey, repeat, defaultPrevented, target } = event;
    if (ctrlKey || metaKey || altKey || shiftKey || repeat || defaultPrevented || !isLetter(event, "e")) return;
    const takers = "input:not([type=checkbox]), textarea, select, [role=menu], [role=dialog]";
    if ((target as Element).closest(takers) || document.querySelector("[role=dialog]")) return;
    event.preventDefault();
    edit();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
