import type { EditorState } from "./state";

export type ConnectionState = "live" | "reconnecting" | "offline" | "signed-out";

/** What this person may still do with the item. */
export type AccessLevel = "edit" | "view" | "none";

export interface Status {
  tone: "saved" | "unsaved" | "busy" | "trouble";
  text: string;
}

const delays = {
  offline: "Offline. Will save when the connection is back",
  unavailable: "Not saved: the server is unavailable. Trying again…",
  "signed-out": "Not saved: you are signed out. Sign in to continue",
};

export const connectionSuffix: Record<ConnectionState, string> = {
  live: "",
  reconnecting: " · Reconnecting…",
  offline: " · Offline",
  "signed-out": " · Signed out",
};

export function statusOf(state: EditorState, connection: ConnectionState, access: AccessLevel = "edit"): Status {
  const trouble = (text: string): Status => ({ tone: "trouble", text });
  if (state.saving === "sending") return { tone: "busy", text: "Saving…" };
  if (state.saving) return trouble(delays[state.saving]);
  if (state.conflict) return trouble(`Conflict with version ${state.conflict.theirs.version}`);
  if (state.lostItem) return trouble("Not in the restored backup");
  if (access === "none") return trouble(state.dirty ? "No access, with unsaved changes" : "No access");
  if (state.missing) return trouble(state.dirty ? "Deleted, with unsaved changes" : "Deleted");
  if (state.dirty && (state.refusal || state.overtaken)) return trouble("Not saved");
  const suffix = connectionSuffix[connection];
  if (access === "view") {
    return state.dirty
      ? trouble("View only, with unsaved changes")
      : { tone: "saved", text: `View only · Version ${state.base.version}${suffix}` };
  }
  return state.dirty
    ? { tone: "unsaved", text: `Unsaved changes${suffix}` }
    : { tone: "saved", text: `Saved as version ${state.base.version}${suffix}` };
}
