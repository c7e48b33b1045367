/** A time as the tables store it. A negative span gives one in the past. */
export const fromNow = (milliseconds: number) => new Date(Date.now() + milliseconds).toISOString();

export const ago = (milliseconds: number) => fromNow(-milliseconds);
