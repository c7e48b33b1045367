import { useEffect, useEffectEvent, useState } from "react";
import { Loading } from "@/app/_ui/on-demand";
import type { Item, ItemRef } from "@/lib/client";
import type { EditorSession } from "@/lib/editor/session/session";
import type { SuggestionCopy } from "@/lib/editor/suggestions/suggestion-copy";
import { client } from "../_data/client";
import { SuggestionEditor } from "../_editor/suggesting/suggestion-editor";
import type { View } from "../_items/address";
import { NotFound } from "../_reader/missing";
import { useUnsentSuggestions } from "../_suggestions/use-unsent-suggestions";

/** The latest version, with any live typing. Offline, the last that is known will do: any version can be a base. */
async function latestVersion({ collection, id }: ItemRef, session: EditorSession): Promise<Item> {
  const { joined, base, newer } = session.getState();
  return (joined ? session.together.checkpoint() : client[collection].checkpoint(id)).catch(() => newer ?? base);
}

interface Props {
  item: ItemRef;
  /** Missing if the item cannot be read. A half-written suggestion still opens. */
  session?: EditorSession;
  isGone: boolean;
  from: View;
}

export function SuggestingScreen({ item, session, isGone, from }: Props) {
  const unsent = useUnsentSuggestions();
  const [opened, setOpened] = useState<{ copy?: SuggestionCopy }>();
  const open = useEffectEvent(() =>
    unsent.open(item, async () => (session && !isGone ? latestVersion(item, session) : undefined)),
  );
  useEffect(() => void open().then((copy) => setOpened({ copy })), []);
  if (!opened) return <Loading />;
  if (!opened.copy) return <NotFound item={item} />;
  return <SuggestionEditor item={item} copy={opened.copy} isGone={isGone} from={from} />;
}
