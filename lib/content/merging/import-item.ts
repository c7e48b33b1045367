import type { Db } from "@/db/dialect";
import { findImportedText, importersOf, listImports, listUnrecordedMerges, replaceImport } from "@/db/queries/imports";
import { findHead, type ItemRow } from "@/db/queries/items";
import { findRevision } from "@/db/queries/revisions";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { ImportAnswer, ImportRequest } from "@/lib/contract/imports";
import type { Workers } from "@/lib/workers/workers";
import type { Denied, Stale } from "../outcome";
import { changeItem } from "../writing/change-item";
import { commit, type Writer } from "../writing/receipts";
import { digestOf, type Earlier, isSame, type Round, readRound } from "./import-rounds";
import { type Mergeable, mergeSides, readSides, titleAndBody } from "./merge-item";
import { winRace } from "./merge-race";

type Imported = { kind: "imported"; item: ItemRow } & Pick<ImportAnswer, "outcome" | "note">;

type ImportOutcome = Imported | Stale | Denied | { kind: "ambiguous"; reason: string };

const roundsRemembered = 100;
const unrecordedCompared = 3;

/** Without accounts, the one person is "". */
const importerOf = ({ userId }: Caller) => userId ?? "";

async function earlierFiles(
  db: Db,
  caller: Caller,
  ref: ItemRef,
  version: number,
  sides: Mergeable,
  merge: Round["merge"],
) {
  const selves = await importersOf(db, importerOf(caller));
  const recorded = (await listImports(db, ref, version)).map((row): Earlier => {
    const isOwn = selves.includes(row.importer);
    return {
      key: row,
      isOwn,
      name: (isOwn && row.file_name) || undefined,
      modified: row.file_modified,
      digests: row.digests.split(" "),
      text: async () => (await findImportedText(db, ref, version, row)) ?? sides.base,
    };
  });
  const unrecorded = (await listUnrecordedMerges(db, ref, version, selves, unrecordedCompared)).map(
    (revision): Earlier => ({
      isOwn: true,
      modified: Date.parse(revision.updated_at),
      digests: [],
      // What the file must have held: the exported text with the edits of that merge.
      async text() {
        const [before, after] = await Promise.all([1, 0].map((back) => findRevision(db, ref, revision.version - back)));
        if (!before || !after) return sides.base;
        return (await merge({ base: before, mine: after, theirs: sides.base })) ?? titleAndBody(after);
      },
    }),
  );
  return [...recorded, ...unrecorded];
}

/** What the next round of this file will start from. Nothing, for an export that was never edited. */
function recordOf(caller: Caller, request: ImportRequest, { base, mine, current }: Mergeable, continues?: Earlier) {
  if (!continues && isSame(mine, base)) return undefined;
  const [given = "", known = ""] = [request.file?.name, continues?.name];
  const longer = given.length > known.length ? given : known;
  const digests = [...new Set([digestOf(mine), ...(continues?.digests ?? [])])].slice(0, roundsRemembered);
  return {
    item_key: current.key,
    base_version: request.base_version,
    importer: importerOf(caller),
    file_name: longer,
    file_modified: Math.max(request.file?.modified ?? 0, continues?.modified ?? 0),
    imported_at: new Date().toISOString(),
    digests: digests.join(" "),
    ...mine,
  };
}

/** Merges an exported file into its item, makes a version only if that changes it, and remembers the file's text. */
export function importItem(writer: Writer, workers: Workers, ref: ItemRef, request: ImportRequest) {
  const { database, caller } = writer;
  const merge: Round["merge"] = async ({ base, mine, theirs }) =>
    (await workers.merge({ base: titleAndBody(base), mine: titleAndBody(mine), theirs: titleAndBody(theirs) })).text;

  return winRace<ImportOutcome>(database, ref, async (release) => {
    const sides = await readSides(database, caller, ref, request);
    if (sides.kind !== "mergeable") return sides;
    const { base: exported, mine, current } = sides;
    const earlier = await earlierFiles(database, caller, ref, request.base_version, sides, merge);
    const reading = await readRound({ exported, file: { ...mine, ...request.file }, current, earlier, merge });
    const { resolved } = request;
    const clear = reading.kind === "clear" ? reading : undefined;
    const base = clear?.start ?? exported;
    if (resolved && resolved.version !== current.version) return { kind: "stale", current, base };
    if (!resolved && reading.kind === "ambiguous") return reading;
    const merged = resolved ? { text: titleAndBody(resolved) } : await mergeSides(workers, { ...sides, base });
    if (!("text" in merged)) return { ...merged, base };

    const outcome = isSame(merged.text, current) ? "unchanged" : "updated";
    const imported: Imported = { kind: "imported", item: current, outcome, note: resolved ? undefined : clear?.note };
    const record = recordOf(caller, request, sides, clear?.continues);
    if (outcome === "unchanged" && !record) return imported;
    return commit<ImportOutcome | "lost">(
      writer,
      async (tx) => {
        await release(tx);
        if ((await findHead(tx, ref, caller.userId))?.version !== current.version) return "lost";
        const provenance = { message: request.message };
        const edit = { action: "merged", base: [current.version], ...merged.text, provenance } as const;
        const saved = outcome === "updated" ? await changeItem(tx, caller, ref, edit) : undefined;
        if (saved?.kind === "stale") return "lost";
        if (saved && saved.kind !== "saved") return saved;
        if (record) await replaceImport(tx, record, clear?.continues?.key);
        return { ...imported, item: saved?.item ?? current };
      },
      (result) =>
        result !== "lost" && result.kind === "imported"
          ? { versions: [{ ...ref, version: result.item.version }], imported: { outcome, note: result.note } }
          : undefined,
    );
  });
}
