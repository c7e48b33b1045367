import { ApiError, type Client, ConflictError, NotFoundError } from "@/lib/client";
import { nounOf } from "@/lib/contract/collections";
import type { ImportedFile } from "@/lib/contract/imports";
import { toLineFeeds, withLineEndsOf } from "@/lib/markdown/line-ends";
import { locateOverlaps } from "./locate-overlaps";
import { importAsNew, type MarkdownFile } from "./read-markdown";
import { type ImportResult, overlapIn, shownAs } from "./report";
import { withStoredLinks } from "./respellings";

export type ExportedHere = MarkdownFile & Required<Pick<MarkdownFile, "origin">> & { file?: ImportedFile };

function unlessMissing(error: unknown): undefined {
  if (!(error instanceof NotFoundError)) throw error;
}

/** Editors convert line ends and add or drop the last one, unasked. That is no edit. */
export function editedBody(base: string, saved: string): string {
  const [before, after] = [toLineFeeds(base), toLineFeeds(saved)];
  const addsLastEnd = (from: string, to: string) => !from.endsWith("\n") && to === `${from}\n`;
  const isSame = after === before || addsLastEnd(before, after) || addsLastEnd(after, before);
  return isSame ? base : withLineEndsOf(base, after);
}

/** Merges a file into the item that it was exported from, and writes only if that changes something. */
export async function reimport(
  client: Client,
  { collection, origin, file, ...text }: ExportedHere,
): Promise<ImportResult> {
  const { id, version } = origin;
  const items = client[collection];
  const noun = nounOf(collection);
  const inTrash: ImportResult = {
    kind: "failed",
    reason: `Its ${noun} is in the trash. Restore it, then import again.`,
  };

  const current = await items.get(id).catch(unlessMissing);
  if (!current) {
    if (await items.versions(id, { limit: 1 }).page().catch(unlessMissing)) return inTrash;
    return {
      kind: "failed",
      reason: `Its ${noun} was deleted forever, is not shared with you, or is newer than a restored backup. ${importAsNew}`,
    };
  }
  const shown = shownAs(collection, current);
  const base = current.version === version ? current : await items.version(id, version).catch(unlessMissing);
  const { title, body } = base ?? current;
  // Links that the export respelled are no edit either.
  const saved = origin.respelled ? withStoredLinks(text.body, body, origin.respelled) : text.body;
  const mine = { title: origin.hasTitle ? text.title : title, body: editedBody(body, saved) };
  const matches = (other: typeof mine) => mine.title === other.title && mine.body === other.body;
  const isAsExported = matches({ title, body });
  // Once the item has moved on, a file that is as it was exported may be taking back an earlier import.
  if (isAsExported && (base === current || !base)) return { kind: "unchanged", ...shown };
  if (!base) {
    const reason = `It names a version that its ${noun} does not have, as after a restore from backup. ${importAsNew}`;
    return { kind: "failed", ...shown, reason };
  }
  const request = { base_version: version, ...mine, file };
  try {
    const { outcome, note, ...merged } = await items.import(id, request);
    return { kind: outcome, ...shownAs(collection, merged), note };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 403 && (isAsExported || matches(current))) return { kind: "unchanged", ...shown };
    if (error.status !== 409) throw error;
    if (!(error instanceof ConflictError)) return { kind: "failed", ...shown, reason: error.message };
    const overlap = overlapIn(error, request);
    if (!overlap) return inTrash;
    const reason = `Its edits overlap with newer ones in the ${noun}, so nothing was written.`;
    const locations = locateOverlaps({ base: overlap.base, mine, theirs: overlap.current }, origin.linesAbove);
    return { kind: "failed", ...shown, reason, overlap: { ...overlap, locations } };
  }
}
