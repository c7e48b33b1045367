import { Pencil, UserRound } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import useSWR from "swr";
import { afterPaint } from "@/app/_ui/after-paint";
import { initialOf } from "@/app/_ui/avatar";
import type { ItemRef, Visitor } from "@/lib/client";
import { randomKey } from "@/lib/client/transport";
import { pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { closedEditors, noteClosedEditor } from "@/lib/editor/browser/closed-editors";
import { client } from "../_data/client";
import { isReconnection, useLive, useRefetch } from "../_data/use-live";
import { useWorkspace } from "../_data/workspace-context";

const announceMilliseconds = (limits.presenceSeconds * 1000) / 3;
const mostFaces = 3;

/** Announces this editor, and returns the others. Presence is a courtesy, so its failures are not shown. */
export function useOtherVisitors(item: ItemRef, unsaved: boolean): Visitor[] {
  const api = client[item.collection];
  const [editor] = useState(randomKey);
  const [painted] = useState(afterPaint);
  const { data, error, mutate } = useSWR([pathOf(item), "presence"], () => painted.then(() => api.visitors(item.id)), {
    refreshInterval: announceMilliseconds,
    dedupingInterval: 0,
  });
  const [reconnections, setReconnections] = useState(0);
  useLive((event) => {
    if (isReconnection(event)) setReconnections((count) => count + 1);
  });
  useRefetch(
    (event) => event.kind === "presence" && pathOf(event.item) === pathOf(item),
    () => mutate(),
  );

  // Sent one after another, or a late announcement could undo a newer one or the leaving.
  const lastCall = useRef<Promise<unknown>>(painted);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a restarted server has forgotten this editor
  useEffect(() => {
    let current = true;
    const announce = () => {
      const signal = () => AbortSignal.timeout(announceMilliseconds);
      const call = (): unknown => current && api.announce(item.id, editor, { unsaved }, { signal: signal() });
      lastCall.current = lastCall.current.then(call).catch(() => {});
    };
    announce();
    const timer = setInterval(announce, announceMilliseconds);
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [api, item, editor, unsaved, reconnections]);

  useEffect(() => {
    const leave = () => api.leave(item.id, editor).catch(() => {});
    const close = () => {
      noteClosedEditor(editor);
      void leave();
    };
    addEventListener("pagehide", close);
    return () => {
      removeEventListener("pagehide", close);
      noteClosedEditor(editor);
      lastCall.current = lastCall.current.then(afterPaint).then(leave);
    };
  }, [api, item, editor]);

  const closed = useMemo(() => {
    const ids = closedEditors();
    return data?.filter((visitor) => visitor.editor !== editor && ids.includes(visitor.editor)) ?? [];
  }, [data, editor]);
  // Other people see them too, until the server is told.
  useEffect(() => {
    for (const visitor of closed) api.leave(item.id, visitor.editor).catch(() => {});
  }, [api, item, closed]);

  return (!error && data?.filter((visitor) => visitor.editor !== editor && !closed.includes(visitor))) || [];
}

export function Presence({ others }: { others: Visitor[] }) {
  const { user } = useWorkspace().session;
  const visitors = [...others].sort((a, b) => Number(b.unsaved) - Number(a.unsaved));
  const describe = ({ name, user_id, unsaved }: Visitor) =>
    `${!name || user_id === user?.id ? "Another tab" : name} ${unsaved ? "has unsaved edits" : "has this open"}`;
  const [first] = visitors;
  if (!first) return null;
  return (
    <div className="contents text-muted text-xs" title={visitors.map(describe).join("\n")}>
      <ul
        aria-label="Also here"
        className={visitors.length > 1 ? "sr-only" : "icons-only:sr-only max-w-56 min-w-0 shrink-1000"}
      >
        {visitors.map((visitor) => (
          <li key={visitor.editor} className="truncate">
            {describe(visitor)}
          </li>
        ))}
      </ul>
      <div aria-hidden className="-space-x-1 mx-1 flex shrink-0 items-center">
        {visitors.slice(0, mostFaces).map(({ editor, name, unsaved }) => (
          <span
            key={editor}
            className={`relative grid size-6 place-items-center rounded-full font-semibold text-[11px] ring-2 ring-canvas max-sm:not-first:hidden ${unsaved ? "bg-warning-soft text-warning" : "bg-hover"}`}
          >
            {name ? initialOf(name) : <UserRound className="size-3.5" />}
            {unsaved && <Pencil className="-right-1 -bottom-1 absolute size-3.5 rounded-full bg-canvas p-0.5" />}
          </span>
        ))}
        {visitors.length > mostFaces && <span className="pl-2 max-sm:hidden">+{visitors.length - mostFaces}</span>}
      </div>
    </div>
  );
}
