import type { Tx } from "@/db/dialect";
import { type Content, listContents, listSeenIn } from "@/db/paths/folders";
import { endTenure, insertTenure, tenureOf } from "@/db/paths/tenures";
import { insertFileChange } from "@/db/queries/file-changes";
import type { Caller } from "@/lib/access/caller";
import { forbidden, requireOverwriter } from "@/lib/access/permissions";
import { canEdit } from "@/lib/access/policy";
import { limits } from "@/lib/contract/limits";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { MovedFolder } from "@/lib/contract/tree";
import { ancestorsOf, brokenRule, isInside, joinPath, pathKey } from "@/lib/paths";
import { pacer } from "@/lib/workers/pace";
import { savedOrRefuse, staleSetting } from "../refusals";
import { changeItem } from "../writing/change-item";
import { commitSetting, type Writer } from "../writing/receipts";
import { pathTaken, requireFolders } from "./claims";
import { getFolder } from "./folders";
import { seesAllOf } from "./place-item";

type Move = Content & { target: string };

const tooLarge = () =>
  new Refusal(
    "too-large",
    "Nothing was moved: one move takes at most 10,000 items and files, and 256 MiB of text. Move its folders one by one.",
  );

/** Things that move together never clash, and neither does anything that the caller cannot see. */
async function requireRoom(tx: Tx, caller: Caller, to: string, moves: Move[]) {
  await requireFolders(tx, caller, joinPath(to, "name"));
  const holderOf = ({ item_key, file_key }: Pick<Content, "item_key" | "file_key">) => `${item_key} ${file_key}`;
  const moving = new Set(moves.map(holderOf));
  const things = new Map<string, string>();
  const folders = new Set<string>();
  const pace = pacer();
  for (const thing of await listSeenIn(tx, caller.userId, to)) {
    await pace();
    if (moving.has(holderOf(thing))) continue;
    things.set(thing.path_key, thing.path);
    for (const folder of ancestorsOf(thing.path_key)) folders.add(folder);
  }
  for (const { target } of moves) {
    const key = pathKey(target);
    if (folders.has(key)) throw pathTaken(target);
    const taken = [key, ...ancestorsOf(key)].map((key) => things.get(key)).find(Boolean);
    if (taken) throw pathTaken(taken);
    await pace();
  }
}

async function carry(tx: Tx, caller: Caller, move: Move) {
  const { file_key, collection, id, version, scope } = move;
  const isUnique = move.is_unique === 1 && seesAllOf(caller, scope);
  const carriedTo = { path: move.target, scope, isNamed: move.is_named === 1, isUnique };
  if (file_key === null) {
    const outcome = await changeItem(tx, caller, { collection, id }, { action: "edited", base: [version], carriedTo });
    savedOrRefuse(outcome, caller, collection, "conflict");
  } else {
    const seq = await insertFileChange(tx, file_key, "moved", caller);
    await endTenure(tx, { file_key }, seq);
    await insertTenure(tx, tenureOf({ file_key }, carriedTo, seq));
  }
}

async function moveContents(tx: Tx, caller: Caller, from: string, to: string) {
  const contents = await listContents(tx, caller.userId, from);
  const pace = pacer();
  const depth = from.split("/").length;
  // What was shared only to be read is its owner's to place, and must not pin the folder for everyone else.
  const editable = contents.filter((content) => canEdit(caller, content));
  if (editable.length === 0) throw forbidden(caller, "All that is in this folder was shared with you only to be read.");
  if (editable.reduce((sum, { bytes }) => sum + bytes, 0) > limits.folderMoveBytes) throw tooLarge();
  const moves: Move[] = [];
  for (const content of editable) {
    const target = joinPath(to, content.path.split("/").slice(depth).join("/"));
    const rule = brokenRule(target);
    if (rule) throw invalidField("path", `leaves no room for ${content.path}, whose path ${rule}`);
    moves.push({ ...content, target });
    await pace();
  }
  if (pathKey(to) !== pathKey(from)) await requireRoom(tx, caller, to, moves);
  for (const move of moves) if (move.target !== move.path) await carry(tx, caller, move);
  return contents.length - moves.length;
}

/** Moves all that the caller may edit in a folder, or nothing. `tags` must include the folder's. */
export function moveFolder(writer: Writer, from: string, tags: readonly string[] | "any" | undefined, to: string) {
  const { caller } = writer;
  return commitSetting(writer, async (tx): Promise<MovedFolder> => {
    const folder = await getFolder(tx, caller, from);
    if (!tags) {
      throw new Refusal("precondition-required", "Read the folder with GET, and send its `etag` as If-Match.");
    }
    if (tags === "any") requireOverwriter(caller);
    else if (!tags.includes(folder.etag)) {
      throw staleSetting(
        folder,
        "This folder has changed since you read it. Check it, then resend with `current.etag`.",
      );
    }
    if (isInside(to, from)) throw invalidField("path", "must not be inside the folder that moves");
    if (folder.items + folder.files > limits.folderMoveThings) throw tooLarge();
    const left_behind = await moveContents(tx, caller, from, to);
    return { ...(await getFolder(tx, caller, to)), left_behind };
  });
}
