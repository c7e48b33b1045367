import { createContext, use } from "react";
import type { Session } from "@/lib/client";
import type { DraftStore } from "@/lib/editor/browser/draft-store";
import type { LiveFeed } from "@/lib/editor/browser/live-feed";

export interface Workspace {
  session: Session;
  /** The session has lapsed. `session` still names its account. */
  signedOut: boolean;
  /** False for a viewer. For one item, ask `useAccess`. */
  canWrite: boolean;
  drafts: DraftStore;
  /** Suggestions that are not sent yet. They are kept apart, so that no editor can take one for its own draft. */
  suggestionDrafts: DraftStore;
  live: LiveFeed;
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export const useWorkspace = () => use(WorkspaceContext) as Workspace;
