import { ChangeSet } from "@codemirror/state";
import { diffWords, mergedText } from "@/lib/merge";
import { rewritten } from "../../conflicts/choices";
import { review } from "../../conflicts/review";
import { wantedVersion } from "../../session/state";
import { statusOf } from "../../session/status";
import { memorySlot, openSession, slotWhile } from "../../session/testing/fake-server";
import { typedWords } from "../../session/testing/simulated-editor";
import { lossySocket } from "./lossy-socket";

/** Words each overlap by hand, with what both sides have, but no word that the merged text holds already. */
function eachWordOnce({ merge, overlaps }) {
  const placed = new Set([merge.title, merge.body].flatMap((field) => typedWords(mergedText(field, () => " "))));
  const once = (word) => (placed.has(word) ? "" : placed.add(word) && word);
  const choices = overlaps.map((overlap) => {
    const both = diffWords(overlap.conflict.mine, overlap.conflict.theirs).map(({ text }) => text);
    const text = ` ${both.join(" ").replace(/\bw\d+\b/g, once)} `.replace(/ +/g, " ");
    return [overlap.key, rewritten(text, overlap)];
  });
  return Object.fromEntries(choices);
}

/** A person at a real EditorSession of a live item. */
export class SimulatedTypist {
  slot = memorySlot();
  isOnline = true;
  hasSockets = true;
  page = 0;

  constructor(world, item) {
    this.world = world;
    this.open(item);
  }

  open(item) {
    const page = ++this.page;
    const isOpen = () => page === this.page;
    const { server, pick } = this.world;
    const connect = () => {
      const socket = lossySocket(isOpen() && this.isOnline && this.hasSockets ? server : undefined, () => pick(120));
      if (isOpen()) this.socket = socket;
      return socket;
    };
    this.session = openSession({
      item,
      slot: slotWhile(isOpen, this.slot),
      fetch: (url, init) => (isOpen() ? this.request(url, init) : new Promise(() => {})),
      reviewer: (sides) => new Promise((resolve) => setTimeout(() => resolve(review(sides)), pick(200))),
      connect: { open: connect },
    });
    this.leaveItem = this.session.together.show();
  }

  async request(url, init) {
    const { server, pick, isCalm } = this.world;
    const travel = async () => {
      await new Promise((resolve) => setTimeout(resolve, pick(150)));
      if (!this.isOnline || (!isCalm && pick(12) === 0)) throw new TypeError("Failed to fetch");
    };
    await travel();
    const answer = await server.handle(url, init);
    await travel();
    return answer;
  }

  get state() {
    return this.session.getState();
  }

  get status() {
    return statusOf(this.state, "live");
  }

  get words() {
    return typedWords(`${this.state.title} ${this.session.doc}`);
  }

  change(spec) {
    const body = ChangeSet.of(spec, this.session.doc.length);
    this.session.edit({ doc: body.apply(this.session.doc) }, { body });
  }

  type() {
    if (this.state.conflict) return this.decide();
    const { pick, newWord } = this.world;
    if (pick(25) === 0) return this.session.edit({ title: `${this.state.title} ${newWord(this)} ` });
    // Most typing is in one paragraph, so that work done apart often overlaps.
    const gaps = [...`${this.session.doc}`.matchAll(/\s/g)];
    const from = gaps[pick(pick(2) ? 4 : gaps.length)]?.index ?? 0;
    this.change({ from, insert: `${pick(6) ? " " : "\n"}${newWord(this)} ` });
  }

  erase() {
    const words = [...`${this.session.doc}`.matchAll(/\bw\d+\b/g)];
    const word = words[this.world.pick(words.length)];
    if (!word || this.state.conflict) return;
    this.world.erased.add(word[0]);
    this.change({ from: word.index, to: word.index + word[0].length });
  }

  /** Answers whatever the screen asks. */
  decide() {
    const { conflict, saving, live, dirty, newer, overtaken } = this.state;
    const { session, world } = this;
    if (saving) return;
    if (!conflict) {
      if (live === "apart" && !overtaken) {
        world.seen.add("brought in by hand");
        session.together.bringEdits();
      } else if (overtaken && newer) void session.openConflict({ kind: "edited", theirs: newer });
      else if (dirty && live !== "merging") session.save();
      return;
    }
    world.seen.add(`${conflict.kind} conflict`);
    if (conflict.review) session.choose(eachWordOnce(conflict.review));
    if (conflict.kind === "live") session.together.acceptMerge();
    else session.saveMerged();
  }

  hearNews(item) {
    if (!this.isOnline) return;
    this.session.noteChange({ version: item.version, deleted: false });
    if (wantedVersion(this.state)) this.session.noteItem(item);
    this.session.together.readSetting();
  }

  /** A crash leaves the draft as it was last written. */
  async reload(item, { crashes = false } = {}) {
    if (crashes) this.world.forgive(this);
    else await this.session.storeDraft();
    if (this.slot.draft?.text.live) this.world.seen.add("draft of live typing");
    const { socket, leaveItem } = this;
    this.open(item);
    socket?.cut();
    leaveItem();
  }

  setOnline(isOnline) {
    this.isOnline = isOnline;
    if (isOnline) this.session.retry();
    else this.socket?.cut();
  }
}
