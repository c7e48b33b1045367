import type { Db } from "@/db/dialect";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import { fitsBodyLimit } from "@/lib/contract/fields";
import type { Item, ItemSummary } from "@/lib/contract/items";
import { limits } from "@/lib/contract/limits";
import { type EditsRequest, needsBase, type TextEdit } from "@/lib/contract/parts";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { Workers } from "@/lib/workers/workers";
import { readSides } from "../merging/merge-item";
import { raceToSave, winRace } from "../merging/merge-race";
import { outsideTrash, readableItem } from "../permitted";
import { presentSummary } from "../presenters";
import { denial, savedOrRefuse, staleRefusal } from "../refusals";
import { takingTurns } from "../turns";
import { changeItem, type Edit } from "../writing/change-item";
import { commitEdit } from "../writing/commit-edit";
import { type BaseVersions, tagsAdmit } from "../writing/precondition";
import { commitItem, type Writer } from "../writing/receipts";
import { applyEdits, type EditResult, type EditTask } from "./apply-edits";
import { misfitRefusal } from "./refusals";

type Request = EditsRequest & { ifMatch?: BaseVersions };

type Apply = (task: EditTask) => EditResult | Promise<EditResult>;

/** The current item and, for edits that are merged, the body that they start from. */
async function readTexts(db: Db, caller: Caller, ref: ItemRef, { edits, base_version }: Request) {
  if (!edits.some(needsBase)) return { current: outsideTrash(ref, await readableItem(db, caller, ref)) };
  if (base_version === undefined) throw invalidField("base_version", "is required with replace-section");
  const sides = await readSides(db, caller, ref, { base_version });
  if (sides.kind === "stale") throw staleRefusal(sides, "conflict");
  if (sides.kind !== "mergeable") throw denial(sides, caller, ref.collection);
  return { current: sides.current, base: base_version === sides.current.version ? undefined : sides.base.body };
}

/** An edit can move any heading, so the text is parsed again for each edit that names a section. */
function checkWork({ edits, current, base = "" }: EditTask) {
  const added = edits.reduce((sum, edit) => sum + Buffer.byteLength(edit.op === "replace" ? edit.new : edit.text), 0);
  const size = Math.max(Buffer.byteLength(current), Buffer.byteLength(base)) + added;
  if (size * edits.filter(({ section }) => section).length <= limits.editParsedBytes) return;
  throw new Refusal(
    "too-large",
    "Nothing was written: the text is over 20 MiB, counted once for each edit that names a section. Send fewer edits at a time.",
  );
}

function withinLimit(body: string) {
  if (fitsBodyLimit(body)) return body;
  throw new Refusal("too-large", "Nothing was written: the body would be over 5 MiB. Start another item.");
}

/** What the edits make of one version's body. With nothing to merge, they cannot overlap. */
export async function editedBody(
  workers: Workers,
  edits: TextEdit[],
  { body, version }: Pick<Item, "body" | "version">,
) {
  const task = { edits, current: body };
  checkWork(task);
  const result = (await workers.applyEdits(task)) as Exclude<EditResult, { kind: "overlap" }>;
  if (result.kind !== "edited") throw misfitRefusal(result, version);
  return withinLimit(result.body);
}

/** What the edits make of the current text, as a write from its version. */
async function workOut(db: Db, apply: Apply, caller: Caller, ref: ItemRef, request: Request): Promise<Edit> {
  const { edits, message, ifMatch, base_version } = request;
  const { current, base } = await readTexts(db, caller, ref, request);
  if (!tagsAdmit(caller, ifMatch, current.version))
    throw staleRefusal({ kind: "stale", current }, "precondition-failed");
  const task = { edits, current: current.body, base };
  checkWork(task);
  const result = await apply(task);
  if (result.kind === "overlap") throw staleRefusal({ kind: "stale", current, overlaps: result.overlaps }, "conflict");
  if (result.kind !== "edited") {
    throw misfitRefusal(result, (needsBase(edits[result.index] as TextEdit) && base_version) || current.version);
  }
  const action = base === undefined ? "edited" : "merged";
  return { action, base: [current.version], body: withinLimit(result.body), provenance: { message } };
}

/** Worked out all at once, an item's edits would each start from the same version, and all but one would be wasted. */
const inTurn = takingTurns();

/** Adding to the end reads no Markdown, so it can be worked out under the write lock, where nothing overtakes it. */
function append(writer: Writer, ref: ItemRef, request: Request) {
  const { database, caller } = writer;
  const editOn = (db: Db) => workOut(db, applyEdits, caller, ref, request);
  const underLock = () =>
    winRace(database, ref, async (release) => {
      const outcome = await commitItem(writer, async (tx) => {
        await release(tx);
        return changeItem(tx, caller, ref, await editOn(tx));
      });
      return outcome.kind === "stale" ? "lost" : outcome;
    });
  if (!database.unlocked) return underLock();
  // Where the lock would be held over round trips, it is kept for the second try.
  return inTurn(ref, async () => {
    const outcome = await commitEdit(writer, ref, await editOn(database));
    return outcome.kind === "stale" ? underLock() : outcome;
  });
}

/** Applies all the edits as one version, or none. Those that lose a race are worked out again on the newer text. */
export async function editItem(
  writer: Writer,
  workers: Pick<Workers, "applyEdits">,
  ref: ItemRef,
  request: Request,
): Promise<ItemSummary> {
  const { database, caller } = writer;
  const isAppend = request.edits.length === 1 && request.edits.every(({ op, section }) => op === "append" && !section);
  const edit = () => workOut(database, (task) => workers.applyEdits(task), caller, ref, request);
  const outcome = await (isAppend ? append(writer, ref, request) : inTurn(ref, () => raceToSave(writer, ref, edit)));
  return presentSummary(savedOrRefuse(outcome, caller, ref.collection, "conflict").item);
}
