// Each line has one thing that a browser which Next.js targets lacks, for the check to find.
export const size = new URLSearchParams().size;
export const sorted = [2, 1].toSorted();
export const signal = AbortSignal.any([]);
export const { withResolvers } = Promise;
export const idle = requestIdleCallback(() => {});
export const letters = /[\p{L}--[a-z]]/v;
