import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import type { PeerCursor } from "@/lib/editor/text/field-binding";

const colours = 6;
const order = new WeakMap<EditableCopy, string[]>();

/** People get colours in the order in which they appear, so the first six never share one. */
export function lookOf(session: EditableCopy, { id, user_id, name }: PeerCursor) {
  const [known, who] = [order.get(session) ?? [], user_id ?? id];
  if (!known.includes(who)) order.set(session, [...known, who]);
  const place = known.includes(who) ? known.indexOf(who) : known.length;
  return { name: name ?? "Another tab", colour: `var(--color-peer-${(place % colours) + 1})` };
}

export type PeerLook = ReturnType<typeof lookOf>;
