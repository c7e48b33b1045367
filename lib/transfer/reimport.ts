import { type Client, ConflictError, NotFoundError } from "@/lib/client";
import { nounOf } from "@/lib/contract/collections";
import { withLineEndsOf, withPlainLineEnds } from "@/lib/editor/line-ends";
import type { MarkdownFile } from "./read-markdown";
import type { Outcome } from "./report";

export type ExportedHere = MarkdownFile & Required<Pick<MarkdownFile, "origin">>;

const asNew = "To import the file as a new item, change its workspace line to `workspace: none`.";

function unlessMissing(error: unknown): undefined {
  if (!(error instanceof NotFoundError)) throw error;
}

/** Editors convert line ends and add a last one unasked. Neither is an edit. */
function editedBody(base: string, saved: string): string {
  const [before, after] = [withPlainLineEnds(base), withPlainLineEnds(saved)];
  const isSame = after === before || (!before.endsWith("\n") && after === `${before}\n`);
  return isSame ? base : withLineEndsOf(base, after);
}

/** Merges a file into the item that it was exported from, and writes only if that changes something. */
export async function reimport(client: Client, { collection, origin, ...file }: ExportedHere): Promise<Outcome> {
  const { id, version } = origin;
  const items = client[collection];
  const item = { collection, id };
  const noun = nounOf(collection);
  const inTrash: Outcome = { kind: "failed", reason: `Its ${noun} is in the trash. Restore it, then import again.` };

  const current = await items.get(id).catch(unlessMissing);
  if (!current) {
    if (await items.versions(id, { limit: 1 }).page().catch(unlessMissing)) return inTrash;
    return {
      kind: "failed",
      reason: `Its ${noun} was deleted forever, is not shared with you, or is newer than a restored backup. ${asNew}`,
    };
  }
  const base = current.version === version ? current : await items.version(id, version).catch(unlessMissing);
  const { title, body } = base ?? current;
  const mine = { title: origin.hasTitle ? file.title : title, body: editedBody(body, file.body) };
  const matches = (a: typeof mine, b: typeof mine) => a.title === b.title && a.body === b.body;
  if (matches(mine, { title, body }) || matches(mine, current)) return { kind: "unchanged", item };
  if (!base) {
    const reason = `It names a version that its ${noun} does not have, as after a restore from backup. ${asNew}`;
    return { kind: "failed", item, reason };
  }
  try {
    const request = { base_version: version, ...mine };
    // The same edits may have been imported before, among others' later ones.
    const isKnown = base !== current && matches(await items.merge(id, request, { dryRun: true }), current);
    if (!isKnown) await items.merge(id, request);
    return { kind: isKnown ? "unchanged" : "updated", item };
  } catch (error) {
    if (!(error instanceof ConflictError)) throw error;
    if (error.deleted) return inTrash;
    const reason = `Its edits overlap with newer ones in the ${noun}, so nothing was written. Copy them over in the editor.`;
    return { kind: "failed", item, reason };
  }
}
