import type { ItemRef } from "@/lib/client";
import { client } from "../_data/client";

/** The edits that make a text's links say where they lead now. The parser is loaded only if there are any. */
export async function findLinkUpdates({ collection, id }: ItemRef) {
  const links = (await client[collection].links(id)).filter(({ update }) => update !== null);
  if (links.length === 0) return undefined;
  const { linkUpdates, respell } = await import("@/lib/links/respell");
  return { editsFor: (body: string) => linkUpdates(body, links), applyTo: (body: string) => respell({ body, links }) };
}
