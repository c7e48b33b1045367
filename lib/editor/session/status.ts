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

const unsent = {
  reconnecting: "Reconnecting… Your typing is kept in this browser",
  offline: "Offline. Your typing is kept in this browser",
  "signed-out": delays["signed-out"],
};

/** A live editor has a connection of its own, so the change stream's says nothing about it. */
export const connectionOf = ({ joined, cutOff }: EditorState, page: ConnectionState): ConnectionState =>
  joined && (page === "live" || page === "reconnecting") ? (cutOff ?? "live") : page;

function liveStatusOf({ sending, watching }: EditorState, connection: ConnectionState): Status {
  if (!sending) {
    return { tone: "saved", text: `${watching ? "View only" : "Saved"}${connectionSuffix[connection] || " · Live"}` };
  }
  return connection === "live" ? { tone: "busy", text: "Saving…" } : { tone: "trouble", text: unsent[connection] };
}

export function statusOf(state: EditorState, connection: ConnectionState, access: AccessLevel = "edit"): Status {
  const trouble = (text: string): Status => ({ tone: "trouble", text });
  if (state.saving === "sending") return { tone: "busy", text: "Saving…" };
  if (state.saving) return trouble(delays[state.saving]);
  if (state.conflict?.kind === "live") return trouble("Conflict with the live text");
  if (state.conflict) return trouble(`Conflict with version ${state.conflict.theirs.version}`);
  if (state.lostItem) return trouble("Not in the restored backup");
  if (access === "none") return trouble(state.dirty ? "No access, with unsaved changes" : "No access");
  if (state.missing) return trouble(state.dirty ? "Deleted, with unsaved changes" : "Deleted");
  if (state.joined) return liveStatusOf(state, connectionOf(state, connection));
  const suffix = connectionSuffix[connection];
  if (state.settling || state.live === "merging") {
    return { tone: "busy", text: `${state.dirty ? "Unsaved changes · " : ""}Catching up…${suffix}` };
  }
  if (state.dirty && (state.refusal || state.overtaken)) return trouble("Not saved");
  if (access === "view") {
    return state.dirty
      ? trouble("View only, with unsaved changes")
      : { tone: "saved", text: `View only · Version ${state.base.version}${suffix}` };
  }
  return state.dirty
    ? { tone: "unsaved", text: `Unsaved changes${suffix}` }
    : { tone: "saved", text: `Saved as version ${state.base.version}${suffix}` };
}
