import { pacer } from "./pace";

// A thread's result is rebuilt in one go by the thread that receives it, which for a very long list takes too long.

const entriesInParcel = 5000;

export const toParcels = (list: unknown[]) =>
  Array.from({ length: Math.ceil(list.length / entriesInParcel) }, (_, nth) =>
    JSON.stringify(list.slice(nth * entriesInParcel, (nth + 1) * entriesInParcel)),
  );

export async function fromParcels<Entry>(parcels: string[]) {
  const list: Entry[] = [];
  const pace = pacer();
  for (const parcel of parcels) {
    list.push(...JSON.parse(parcel));
    await pace();
  }
  return list;
}
