const preparations = new Set<() => Promise<void>>();

/** `prepare` finishes before the app itself leaves the page. */
export const beforeLeavingPage = (prepare: () => Promise<void>) => void preparations.add(prepare);

/** Loads a page afresh, so that nothing of one account stays in memory for the next. Without `url`, this page. */
export async function leavePage(url?: string) {
  await Promise.allSettled([...preparations].map((prepare) => prepare()));
  if (url) location.replace(url);
  else location.reload();
}
