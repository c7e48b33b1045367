import { useEffect, useEffectEvent, useRef } from "react";
import type { Card } from "@/lib/editor/comments/cards";
import type { EditorSession } from "@/lib/editor/session/session";
import { useEditorState } from "../../_data/use-sessions";
import type { ItemComments } from "../item-comments";
import type { Surface } from "./surface";

/** A live text gets a version at every pause. */
const waits = { saved: 300, live: 5000 };

/** After a new version, asks the server about the passages that were edited, or are not to be found. The rest only shift. */
export function useRecheck({ list }: ItemComments, session: EditorSession, { passages }: Surface, cards: Card[]) {
  const { base, newer, joined } = useEditorState(session);
  const { version, body } = newer ?? base;
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  const recheck = useEffectEvent(() => {
    timer.current = undefined;
    const [touched, ranges] = [new Set(passages.takeTouched()), passages.ranges()];
    for (const { key, thread: { first } = {} } of cards) {
      if (!first?.quote || first.version >= version) continue;
      const mayBeThere = !ranges.has(key) && (first.range || body.includes(first.quote));
      if (touched.has(key) || mayBeThere) list.refresh(first.id);
    }
  });
  const schedule = useEffectEvent(() => {
    timer.current ??= setTimeout(() => recheck(), joined ? waits.live : waits.saved);
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows each version
  useEffect(() => schedule(), [version]);
  useEffect(
    () => () => {
      clearTimeout(timer.current);
      timer.current = undefined;
    },
    [],
  );
}
