import { Refusal } from "@/lib/contract/refusal";
import type { Misfit } from "./apply-edits";

const longestQuoted = 100;

const noSection = (section: string, version: number) =>
  `Version ${version} has no section ${JSON.stringify(section.slice(0, longestQuoted))}. Take an id from its outline.`;

export const missingSection = (section: string, version: number) =>
  new Refusal("not-found", noSection(section, version));

function notOnce(occurrences: number, version: number) {
  const advice =
    occurrences === 0
      ? "Read the text again, and copy `old` from it exactly."
      : "Add some of the text around it to `old` and `new`, or name a `section`.";
  return `\`old\` occurs ${occurrences} times in version ${version}, and must occur once. ${advice}`;
}

/** It leaves the item out, since whoever edits a part may not want the whole. */
export function misfitRefusal(misfit: Misfit & { index: number }, version: number): Refusal {
  const { index } = misfit;
  const detail = (cause: string) => `Nothing was written, because of edit ${index}. ${cause}`;
  if (misfit.kind === "no-section") {
    const message = noSection(misfit.section, version);
    const errors = [{ field: `edits.${index}.section`, message }];
    return new Refusal("not-found", detail(message), { members: { errors } });
  }
  const { occurrences } = misfit;
  return new Refusal("conflict", detail(notOnce(occurrences, version)), { members: { index, occurrences, version } });
}
