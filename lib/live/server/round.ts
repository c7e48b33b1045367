import type { Db, Tx } from "@/db/dialect";
import { listConnected } from "@/db/live/editors";
import { type LiveHead, listLiveHeads } from "@/db/live/items";
import { appendSteps, listSteps, type TypedStep } from "@/db/live/steps";
import { findHead, findItem } from "@/db/queries/items";
import type { Gate } from "@/lib/access/gate";
import { canEdit, canRead } from "@/lib/access/policy";
import { readWorkingText } from "@/lib/content/live/working-text";
import { liveTimes } from "@/lib/contract/limits";
import { changeToJson } from "../text/text";
import { dismissals } from "./member";
import { rebase } from "./rebase";
import { mostRecentSteps, stepOf } from "./recent-steps";
import type { News, Room } from "./room";
import { advance, sharedTextOf } from "./shared-text";

const isLocked = (db: Db): db is Tx => "writing" in db;

async function load(tx: Tx, news: News, head: LiveHead) {
  const item = await findItem(tx, news.room.ref, null);
  if (!item) return;
  const { text } = await readWorkingText(tx, item);
  news.shared = sharedTextOf(text, head.step, item.body.includes("\r\n"));
  news.steps = (await listSteps(tx, head.key, head.step - mostRecentSteps, head.step)).map(stepOf);
}

/** Takes in what other servers and guarded writes have stored. */
async function catchUp(db: Db, news: News, head: LiveHead) {
  const { shared } = news;
  if (!shared || shared.step === head.step) return;
  const steps = (await listSteps(db, head.key, shared.step, head.step)).map(stepOf);
  if (steps.length !== head.step - shared.step) news.ending ??= dismissals.retry;
  else Object.assign(news, { steps, shared: steps.reduce((text, { change }) => advance(text, change), shared) });
}

async function gather(db: Db, news: News) {
  const { room, head } = news;
  if (head?.state !== "live") news.ending = dismissals.missing;
  else if (!head.is_on) news.ending = dismissals.ended;
  if (!head) return;
  if (!room.shared && !news.ending && isLocked(db)) await load(db, news, head);
  else await catchUp(db, news, head);
  if (head.editors_version === room.head?.editors_version && performance.now() < room.editorsDueAt) return;
  news.editors = await listConnected(db, head.key, 3 * liveTimes.sighting);
  const connected = new Set(news.editors.map(({ connection }) => connection));
  for (const member of news.members) {
    if (member.canEdit && !connected.has(member.id)) news.barred.set(member, dismissals.retry);
  }
}

const isEventful = ({ room, members, head, steps, editors }: News) =>
  steps.length > 0 ||
  editors !== undefined ||
  head?.version !== room.head?.version ||
  members.some((member) => member.edit || !member.isWelcomed || member.sharingVersion !== head?.sharing_version);

/** After the reading, so that nothing written since a revocation gets out, and before the writing. */
async function checkAccess(db: Db, gate: Gate, rooms: News[]) {
  const callers = rooms.flatMap(({ members }) => members.map(({ caller }) => caller));
  const isAdmitted = await gate.stillAdmitted(callers, db);
  for (const { members, head, barred } of rooms) {
    for (const member of members) {
      const { caller, ref } = member;
      if (!isAdmitted(caller)) barred.set(member, dismissals.retry);
      if (member.sharingVersion === head?.sharing_version) continue;
      const item = await findHead(db, ref, caller.userId);
      if (!item || !canRead(caller, item)) barred.set(member, dismissals.missing);
      else if (canEdit(caller, item) !== member.canEdit) barred.set(member, dismissals.retry);
    }
  }
}

async function storeEdits(tx: Tx, news: News) {
  const { room, members, head, barred } = news;
  if (!head || head.is_held || news.ending) return;
  const rows: TypedStep[] = [];
  const at = Date.now();
  for (const member of members) {
    const { edit, id, caller } = member;
    if (!edit || !news.shared || barred.has(member)) continue;
    const outcome = rebase(news.shared, edit, room.recent.after(edit.base)?.concat(news.steps));
    news.answered.set(member, "reason" in outcome ? outcome : undefined);
    if ("reason" in outcome) continue;
    const { change, shared } = outcome;
    const json = { step: shared.step, by: id, changes: changeToJson(change) };
    news.shared = shared;
    news.steps.push({ json, change, at });
    rows.push({
      ...member.editorKey,
      count: edit.count,
      step: shared.step,
      connection: id,
      user_id: caller.userId,
      name: caller.name,
      stored_at: new Date(at).toISOString(),
      changes: JSON.stringify(json.changes),
    });
  }
  await appendSteps(tx, head, rows);
}

/**
 * Reads what is new in some rooms and, in a transaction, stores their waiting edits. It changes nothing in memory, since
 * a transaction may be run again. A thorough round also checks those in rooms where nothing happens.
 */
export async function round(db: Db, gate: Gate, rooms: Room[], isThorough: boolean): Promise<News[]> {
  if (rooms.length === 0) return [];
  const all = rooms.map<News>((room) => ({
    room,
    members: [...room.members].filter(({ isClosed }) => !isClosed),
    shared: room.shared,
    steps: [],
    barred: new Map(),
    answered: new Map(),
  }));
  const keys = rooms.map(({ key }) => key);
  const heads = new Map((await listLiveHeads(db, keys)).map((head) => [head.key, head]));
  for (const news of all) {
    news.head = heads.get(news.room.key);
    await gather(db, news);
  }
  const eventful = isThorough ? all : all.filter(isEventful);
  if (eventful.length > 0) await checkAccess(db, gate, eventful);
  if (isLocked(db)) for (const news of eventful) await storeEdits(db, news);
  return all;
}
