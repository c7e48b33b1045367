import { useSyncExternalStore } from "react";
import type { ItemRef } from "@/lib/contract/collections";
import type { DraftStore } from "@/lib/editor/browser/draft-store";
import { OpenSessions } from "@/lib/editor/browser/open-sessions";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import type { EditorSession } from "@/lib/editor/session/session";
import { client } from "./client";
import { identityOf } from "./use-account";
import { useWorkspace } from "./workspace-context";

export interface EditorProps {
  item: ItemRef;
  session: EditorSession;
}

/** For what serves a suggestion's text too. */
export interface WritingProps {
  item: ItemRef;
  session: EditableCopy;
}

const byAccount = new WeakMap<DraftStore, OpenSessions>();

export function useSessions(): OpenSessions {
  const { drafts, live, session } = useWorkspace();
  const sessions = byAccount.get(drafts) ?? new OpenSessions(client, drafts, live, identityOf(session));
  byAccount.set(drafts, sessions);
  return sessions;
}

export const useEditorState = (session: EditableCopy) => useSyncExternalStore(session.subscribe, session.getState);
