import { type Authorship, pageQuery, text } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import { validate } from "@/lib/contract/validate";

// An agent has little room, so a list is short and says only what there is to say.

export const cursor = text.optional().describe("The `next` of an earlier answer, to get more");

export const pageOf = (cursor: string | undefined, limit: number) =>
  validate(pageQuery, { cursor: cursor || undefined, limit: String(limit) });

export const withoutNulls = (entry: object) =>
  Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== null));

export const byWhom = ({ created_by, token_name, created_at }: Authorship) => ({
  by: created_by,
  token_name,
  at: created_at,
});

/** As much of a page as one answer holds, and at least one entry. Its cursors must be the entries' ids. */
export function fitted<Entry extends { id: number }>(entries: Entry[], next: string | null) {
  let room: number = limits.toolReadCharacters;
  const shown = entries.filter((entry, index) => {
    room -= JSON.stringify(entry).length;
    return room >= 0 || index === 0;
  });
  return { shown: shown.map(withoutNulls), next: shown.length < entries.length ? String(shown.at(-1)?.id) : next };
}
