import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { connectEditor, disconnectEditor, type Sighting, storeSightings } from "@/db/live/editors";
import { findLive } from "@/db/live/items";
import { findHead } from "@/db/queries/items";
import type { Gate } from "@/lib/access/gate";
import { canEdit, canRead } from "@/lib/access/policy";
import { limits, liveTimes } from "@/lib/contract/limits";
import type { ClientMessage } from "@/lib/contract/live";
import { Wakeup } from "@/lib/feed/wakeup";
import { pauseIfLong } from "@/lib/workers/pace";
import { type Dismissal, dismissals, type Member, refusal } from "./member";
import { Room } from "./room";
import { round } from "./round";

/** How soon steps from other servers and from guarded writes arrive. */
const pollMilliseconds = 30;

/** How often those in a quiet room are checked for access. */
const thoroughMilliseconds = 500;

/** How soon other servers hear of a cursor that was moved. */
const cursorMilliseconds = 150;

/** This server's live items. One loop serves them all, so the keys that wait together share one commit. */
export class Rooms {
  private readonly rooms = new Map<number, Room>();
  private readonly wakeup = new Wakeup();
  private readonly dueAt = { poll: 0, thorough: 0, heartbeat: 0 };
  private running?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly gate: Gate,
    private readonly onError: (error: unknown) => void,
  ) {}

  async enter(member: Member) {
    const dismissal = await this.admit(member);
    if (dismissal) return member.dismiss(dismissal);
    if (member.isClosed) return this.leave(member);
    const room = this.rooms.get(member.itemKey) ?? new Room(member.itemKey, member.ref);
    if (room.members.size >= limits.socketsOfItem) {
      return member.dismiss(refusal(`At most ${limits.socketsOfItem} editors can have this open live.`));
    }
    this.rooms.set(room.key, room);
    room.members.add(member);
    if (member.canEdit) member.cursorDueAt = performance.now() + liveTimes.sighting;
    this.dueAt.poll = 0;
    this.wakeup.wake();
    this.running ??= this.run();
  }

  /** `data` is the message as it came. */
  hear(member: Member, message: Exclude<ClientMessage, { type: "hello" }>, data: string) {
    if (!member.isWelcomed) return member.dismiss(refusal("Wait for the welcome."));
    if (!member.canEdit) return member.dismiss(refusal("You may watch this, but not edit it."));
    if (member.edit) return member.dismiss(refusal("Wait for the step that answers your last edit."));
    if (message.type === "cursor") {
      this.rooms.get(member.itemKey)?.moveCursor(member, message.cursor, message.base);
      member.cursorDueAt = Math.min(member.cursorDueAt, performance.now() + cursorMilliseconds);
    } else if (message.count <= member.count) member.dismiss(refusal("An edit's count must be above the last one."));
    else {
      member.edit = message;
      const pause = pauseIfLong(data);
      if (pause) void pause.then(() => this.wakeup.wake());
      else this.wakeup.wake();
    }
  }

  leave(member: Member) {
    member.isClosed = true;
    const room = this.rooms.get(member.itemKey);
    if (room?.members.delete(member) && room.members.size === 0) this.rooms.delete(room.key);
    if (!member.canEdit) return;
    this.database.writeUnnumbered((tx) => disconnectEditor(tx, member.editorKey, member.id)).catch(this.onError);
  }

  /** Once every member has left. */
  async drained() {
    await this.running;
  }

  private admit(member: Member) {
    const { caller, ref } = member;
    return this.database.writeUnnumbered<Dismissal | undefined>(async (tx) => {
      const item = await findHead(tx, ref, caller.userId);
      if (!item || !canRead(caller, item)) return dismissals.missing;
      const isOn = (await findLive(tx, item.key))?.is_on;
      member.itemKey = item.key;
      member.sharingVersion = item.sharing_version;
      member.canEdit = Boolean(isOn) && canEdit(caller, item);
      member.count = await (member.canEdit
        ? connectEditor(tx, member.editorKey, member.id, caller.name)
        : disconnectEditor(tx, member.editorKey));
      return item.state !== "live" ? dismissals.missing : isOn ? undefined : dismissals.ended;
    });
  }

  private isDue(task: keyof typeof this.dueAt, every: number) {
    const now = performance.now();
    if (now < this.dueAt[task]) return false;
    this.dueAt[task] = now + every;
    return true;
  }

  private async run() {
    while (this.rooms.size > 0) {
      await this.turn().catch((error) => {
        // Nobody knows what was stored. Each editor finds out by connecting again.
        this.onError(error);
        for (const room of this.rooms.values()) room.end(dismissals.retry);
      });
      const hasWork = [...this.rooms.values()].some((room) => room.needsLock);
      if (!hasWork) await this.wakeup.sleep(Math.max(1, this.dueAt.poll - performance.now()));
    }
    this.running = undefined;
  }

  private async turn() {
    const isPoll = this.isDue("poll", pollMilliseconds);
    const isThorough = isPoll && this.isDue("thorough", thoroughMilliseconds);
    const rooms = [...this.rooms.values()];
    // Chosen once the lock is held, to take in the keys that came while it was awaited.
    const play = (db: Db) => round(db, this.gate, isPoll ? rooms : rooms.filter((room) => room.needsLock), isThorough);
    const all = await (rooms.some((room) => room.needsLock)
      ? this.database.writeUnnumbered(play)
      : play(this.database));
    for (const news of all) news.room.deliver(news);
    if (isPoll) this.storeCursors();
    if (!this.isDue("heartbeat", liveTimes.heartbeat)) return;
    for (const room of rooms) {
      room.broadcast({ type: "heartbeat" });
      room.recent.forgetOld();
    }
  }

  private storeCursors() {
    const now = performance.now();
    const due: Sighting[] = [];
    for (const { members, peers, shared } of this.rooms.values()) {
      for (const member of members) {
        if (member.cursorDueAt > now || !shared) continue;
        member.cursorDueAt = now + liveTimes.sighting;
        const cursor = JSON.stringify(peers.cursorOf(member.id));
        due.push({ ...member.editorKey, connection: member.id, cursor, cursor_step: shared.step });
      }
    }
    if (due.length > 0) this.database.writeUnnumbered((tx) => storeSightings(tx, due)).catch(this.onError);
  }
}
