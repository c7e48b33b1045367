import type { Db } from "@/db/dialect";
import type { Viewpoint } from "@/db/links/targets";
import type { ResolvedLink } from "@/lib/contract/links";
import { pacer } from "@/lib/workers/pace";
import { type Linking, resolveLinks } from "./resolve";

const linksInStep = 250;

type Part = Linking & { place: number };

/** Short pages share a step, and a long one is cut into several. */
function* stepsOf(pages: Linking[]): Generator<Part[]> {
  let step: Part[] = [];
  let room = linksInStep;
  for (const [place, { source, links }] of pages.entries()) {
    for (let at = 0; at < links.length; ) {
      const part = links.slice(at, at + room);
      step.push({ source, links: part, place });
      at += part.length;
      room -= part.length;
      if (room > 0) continue;
      yield step;
      [step, room] = [[], linksInStep];
    }
  }
  if (step.length > 0) yield step;
}

/** As `resolveLinks`, but thousands of links hold nobody up. */
export async function resolveInSteps(db: Db, viewpoint: Viewpoint, pages: Linking[]) {
  const resolved = pages.map((): ResolvedLink[] => []);
  const pace = pacer();
  for (const step of stepsOf(pages)) {
    await pace();
    const found = await resolveLinks(db, viewpoint, step);
    for (const [nth, { place }] of step.entries()) resolved[place]?.push(...(found[nth] ?? []));
  }
  return resolved;
}

export const resolveFrom = async (db: Db, viewpoint: Viewpoint, source: Linking["source"], links: Linking["links"]) =>
  (await resolveInSteps(db, viewpoint, [{ source, links }])).flat();
