const storageKey = "keepboth:departed-editors";
const mostKept = 20;

/** The presence ids of this browser's latest editors to close. During an outage, the server does not hear them leave. */
export function closedEditors(): string[] {
  try {
    return localStorage.getItem(storageKey)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

export function noteClosedEditor(editor: string) {
  try {
    localStorage.setItem(storageKey, [editor, ...closedEditors()].slice(0, mostKept).join(" "));
  } catch {
    // Storage is blocked or full: the presence lapses by itself.
  }
}
