import type { ConnectedEditor } from "@/db/live/editors";
import type { LiveHead } from "@/db/live/items";
import { callerKey, localCaller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import { liveTimes } from "@/lib/contract/limits";
import type { Cursor, Peer, ServerMessage } from "@/lib/contract/live";
import type { Text } from "@/lib/merge";
import { Peers } from "../text/peers";
import { plainTextOf } from "../text/text";
import { isSameCursor } from "../text/transform";
import { type Dismissal, dismissals, type Member } from "./member";
import { RecentSteps, type Step } from "./recent-steps";
import type { SharedText } from "./shared-text";

/** What a round found and stored for one room. None of it takes effect before the commit. */
export interface News {
  room: Room;
  /** Those who were there when the round began. Later ones wait for the next. */
  members: Member[];
  head?: LiveHead;
  shared?: SharedText;
  steps: Step[];
  editors?: ConnectedEditor[];
  /** Those who may hear none of this. */
  barred: Map<Member, Dismissal>;
  /** Those whose edit was stored, or why it was not. */
  answered: Map<Member, Dismissal | undefined>;
  /** Why everyone must go, once they have the steps. */
  ending?: Dismissal;
}

/** One live item on this server: its text, as far as it is committed, and the connections to it. */
export class Room {
  readonly members = new Set<Member>();
  readonly recent = new RecentSteps(0);
  readonly peers = new Peers();
  /** Both are unset until a round has loaded the item. */
  shared?: SharedText;
  head?: LiveHead;
  /** When to read the editors again although none has changed, since those of a dead server lapse in silence. */
  editorsDueAt = 0;

  constructor(
    readonly key: number,
    readonly ref: ItemRef,
  ) {}

  /** Whether a round needs a transaction for it. A merge's hold makes typing wait too. */
  get needsLock() {
    if (!this.shared) return true;
    if (!this.head?.is_held) for (const member of this.members) if (member.edit) return true;
    return false;
  }

  broadcast(message: ServerMessage) {
    const data = JSON.stringify(message);
    for (const member of this.members) if (member.isWelcomed) member.send(data);
  }

  moveCursor({ id }: Member, cursor: Cursor | null, step: number) {
    this.peers.place(id, this.recent.follow(cursor, step, id));
    this.broadcast({ type: "peers", changed: this.peers.all().filter((peer) => peer.id === id), left: [] });
  }

  deliver({ members, head, shared, steps, editors, barred, answered, ending }: News) {
    for (const [member, dismissal] of barred) member.dismiss(dismissal);
    for (const step of steps) {
      this.recent.add(step);
      this.peers.follow(step.change, step.json.by);
    }
    if (shared) this.recent.standAt(shared.step);
    if (steps.length > 0) this.broadcast({ type: "steps", steps: steps.map(({ json }) => json) });
    if (head && head.version !== this.head?.version) this.broadcast({ type: "version", version: head.version });
    [this.shared, this.head] = [shared, head];
    for (const [member, dismissal] of answered) {
      if (dismissal) member.dismiss(dismissal);
      else member.count = member.edit?.count ?? member.count;
      member.edit = undefined;
    }
    if (ending) return this.end(ending, members);
    if (editors) this.meet(editors);
    // One copy for all who join now, since each welcome keeps it until it is written.
    let text: Text | undefined;
    const wholeText = (shared: SharedText) => (text ??= plainTextOf(shared.text));
    for (const member of members) {
      if (head) member.sharingVersion = head.sharing_version;
      if (!member.isWelcomed) this.welcome(member, wholeText);
    }
  }

  /** Whoever has come meanwhile starts with the item loaded afresh. */
  end(dismissal: Dismissal, members: Iterable<Member> = this.members) {
    for (const member of members) member.dismiss(dismissal);
    this.shared = this.head = undefined;
    this.peers.reset([]);
  }

  /** This server knows its own members' cursors better than the database does. */
  private meet(editors: ConnectedEditor[]) {
    this.editorsDueAt = performance.now() + liveTimes.sighting;
    const known = new Map(this.peers.all().map((peer) => [peer.id, peer]));
    const own = new Set([...this.members].map(({ id }) => id));
    const changed: Peer[] = [];
    for (const { connection: id, caller, name, cursor: json, cursor_step } of editors) {
      const before = known.get(id);
      known.delete(id);
      if (before && own.has(id)) continue;
      const cursor = this.recent.follow(JSON.parse(json ?? "null"), cursor_step, id);
      const user_id = caller === callerKey(localCaller) ? null : caller;
      if (!before || !isSameCursor(before.cursor, cursor)) changed.push({ id, user_id, name, cursor });
    }
    const left = [...known.keys()];
    this.peers.update(changed, left);
    if (changed.length + left.length > 0) this.broadcast({ type: "peers", changed, left });
  }

  private welcome(member: Member, wholeText: (shared: SharedText) => Text) {
    const { shared, head } = this;
    if (!shared || !head) return member.dismiss(dismissals.retry);
    const { step } = member.hello;
    const missed = step === undefined ? undefined : this.recent.after(step);
    member.isWelcomed = true;
    member.send({
      type: "welcome",
      you: member.id,
      step: shared.step,
      version: head.version,
      can_edit: member.canEdit,
      count: member.count,
      peers: structuredClone(this.peers.all()),
      ...(missed
        ? { steps: missed.map(({ json }) => json) }
        : { text: wholeText(shared), restored: step !== undefined && step < head.restored_step }),
    });
  }
}
