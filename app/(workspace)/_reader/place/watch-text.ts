const pauseMilliseconds = 100;

/** Calls `listener` soon after what is rendered in `article` has changed. Returns the function that stops it. */
export function watchText(article: Element, listener: () => void) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const observer = new MutationObserver(() => {
    timer ??= setTimeout(() => {
      timer = undefined;
      listener();
    }, pauseMilliseconds);
  });
  observer.observe(article, { subtree: true, childList: true, characterData: true });
  return () => {
    observer.disconnect();
    clearTimeout(timer);
  };
}
