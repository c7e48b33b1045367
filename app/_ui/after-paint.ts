/** A hidden tab paints nothing. */
const longestWait = 100;

/** For requests that the next frame does not need, and would otherwise hold it up. */
export const afterPaint = () =>
  new Promise<void>((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, longestWait);
  });
