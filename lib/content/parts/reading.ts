import type { Db } from "@/db/dialect";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { Outline, SectionText } from "@/lib/contract/parts";
import { findSection } from "@/lib/markdown/outline";
import type { Workers } from "@/lib/workers/workers";
import { getItem } from "../reading/items";
import { missingSection } from "./refusals";

export async function getOutline(db: Db, workers: Workers, caller: Caller, ref: ItemRef): Promise<Outline> {
  const { version, body } = await getItem(db, caller, ref);
  return { version, sections: (await workers.outline(body)).map(({ id, level, title }) => ({ id, level, title })) };
}

export async function getSection(
  db: Db,
  workers: Workers,
  caller: Caller,
  ref: ItemRef,
  section: string,
): Promise<SectionText> {
  const { version, body } = await getItem(db, caller, ref);
  const found = findSection(await workers.outline(body), section);
  if (!found) throw missingSection(section, version);
  return { version, text: body.slice(found.from, found.to) };
}
