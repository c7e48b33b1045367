/** They finish before the app itself leaves the page. */
const preparations = new Set<() => Promise<void>>();

/** Stores these editors' drafts whenever the page may be about to go, and warns of any that hold unsaved text. */
export function keepDraftsOnLeaving(editors: Map<string, { draft(): unknown; storeDraft(): Promise<boolean> }>) {
  const storeDrafts = () => Promise.all([...editors.values()].map((editor) => editor.storeDraft()));
  // Safely stored drafts wait for their account, so a change of account needs no warning.
  preparations.add(async () => {
    if ((await storeDrafts()).every(Boolean)) editors.clear();
  });
  addEventListener("beforeunload", (event) => {
    void storeDrafts();
    if ([...editors.values()].some((editor) => editor.draft())) event.preventDefault();
  });
  addEventListener("pagehide", storeDrafts);
  document.addEventListener("visibilitychange", storeDrafts);
}

/** Loads a page afresh, so that nothing of one account stays in memory for the next. Without `url`, this page. */
export async function leavePage(url?: string) {
  await Promise.allSettled([...preparations].map((prepare) => prepare()));
  if (url) location.replace(url);
  else location.reload();
}
