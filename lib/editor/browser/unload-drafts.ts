import type { Draft } from "../session/draft";

/** Drafts in browsers are stored under this name, so it cannot change. */
const prefix = "keepboth:last-words:";

/**
 * A closing tab's IndexedDB write is dropped if it is still waiting for its turn. localStorage is written at once, so
 * the tab leaves a copy there for the next page to move into IndexedDB.
 */
export function storeUnloadDraft(slot: IDBValidKey[], draft: Draft) {
  try {
    localStorage.setItem(prefix + JSON.stringify(slot), JSON.stringify(draft));
  } catch {
    // Too long, or storage is blocked: IndexedDB is then the only copy.
  }
}

export function findUnloadDrafts(): { slot: IDBValidKey[]; draft: Draft; forget: () => void }[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => ({
        slot: JSON.parse(key.slice(prefix.length)),
        draft: JSON.parse(localStorage[key]),
        forget: () => localStorage.removeItem(key),
      }));
  } catch {
    return [];
  }
}
