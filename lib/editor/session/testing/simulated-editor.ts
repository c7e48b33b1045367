import { docOf } from "@/lib/live/text/doc";
import { chosenText, rewritten, wordingOf } from "../../conflicts/choices";
import { review } from "../../conflicts/review";
import { wantedVersion } from "../state";
import { moveToTrash, restoreFromTrash } from "../trash-and-copy";
import { memorySlot, openSession, problem, slotWhile } from "./fake-server";

export const typedWords = (text) => text.match(/\bw\d+\b/g) ?? [];

/** A person at a real EditorSession, on a network that delays, drops and repeats. */
export class SimulatedEditor {
  slot = memorySlot();
  online = true;
  page = 0;

  constructor(name, world) {
    this.name = name;
    this.world = world;
    this.open();
  }

  open() {
    const page = ++this.page;
    const isOpen = () => page === this.page;
    const { server, collection } = this.world;
    this.session = openSession({
      collection,
      item: server.item,
      slot: slotWhile(isOpen, this.slot),
      fetch: (url, init) => (isOpen() ? this.request(url, init, isOpen) : new Promise(() => {})),
      reviewer: (sides) => new Promise((resolve) => setTimeout(() => resolve(review(sides)), this.world.pick(200))),
    });
    if (server.deleted) void this.session.notFound();
  }

  request(url, init, isOpen) {
    const { server, pick, calm, seen } = this.world;
    const fate = calm ? "fine" : ["request lost", "answer lost", "repeated", "503", "hangs"][pick(14)];
    const arrive = () => server.handle(url, init, this.name);
    return new Promise((resolve, reject) => {
      const fail = () => isOpen() && reject(new TypeError("Failed to fetch"));
      init.signal?.addEventListener("abort", fail);
      if (!this.online || fate === "request lost") return fail();
      if (fate === "repeated") setTimeout(arrive, pick(8000));
      setTimeout(() => {
        const answer = fate === "503" ? problem(503) : arrive();
        if (fate) seen.add(fate);
        if (fate === "hangs" && init.signal) return;
        setTimeout(() => (fate === "answer lost" || !this.online ? fail() : isOpen() && resolve(answer)), pick(1500));
      }, pick(1500));
    });
  }

  get state() {
    return this.session.getState();
  }

  get text() {
    return `${this.state.title} ${this.session.doc}`;
  }

  type() {
    if (this.state.conflict) return this.decide();
    const { pick, newWord } = this.world;
    if (pick(15) === 0) return this.session.edit({ title: `${this.state.title} ${newWord()}` });
    const body = this.session.doc.toString();
    // Two such edits of one word always overlap, whatever else the merge can combine.
    if (pick(6) === 0)
      return this.session.edit({ doc: docOf(body.replace(/opens\S*/, (word) => `${word}-${newWord()}`)) });
    const gaps = [...body.matchAll(/\s/g)];
    const at = gaps[pick(gaps.length)]?.index ?? 0;
    this.session.edit({ doc: docOf(`${body.slice(0, at)}${pick(5) ? " " : "\n"}${newWord()} ${body.slice(at)}`) });
  }

  decide() {
    const { conflict, saving, choices } = this.state;
    const { pick, calm, newWord, discard, seen } = this.world;
    if (this.state.overtaken) seen.add("refused while typing");
    if (!conflict || saving) return;
    const textOf = ({ title, body }) => `${title} ${body}`;
    if (conflict.kind !== "trashed" && textOf(conflict.theirs) === textOf(this.state.base))
      seen.add("nothing to decide");
    seen.add(conflict.mergedBefore ? "third save" : conflict.kind);
    if (conflict.kind === "trashed") return this.restore();
    if (conflict.kind === "not-deleted" || (!calm && pick(6) === 0)) return this.session.cancelConflict();
    if (!conflict.review) return;
    for (const overlap of conflict.review.overlaps) {
      const write = () => rewritten(` ${newWord()} ${wordingOf(overlap).text}`, overlap);
      const keep = calm ? "both" : ["mine", "theirs", "both", "both", "written"][pick(5)];
      const choice = choices[overlap.key] ?? (keep === "written" ? write() : { keep });
      const kept = typedWords(chosenText(overlap, choice));
      discard(typedWords(`${overlap.conflict.mine} ${overlap.conflict.theirs}`).filter((word) => !kept.includes(word)));
      seen.add(choice.keep);
      this.session.choose({ [overlap.key]: choice });
    }
    this.session.saveMerged();
  }

  async reload() {
    await this.session.storeDraft();
    if (this.state.saving) this.world.seen.add("reload during a save");
    this.open();
  }

  discard() {
    if (this.state.saving || this.state.conflict) return;
    const saved = typedWords(`${this.state.base.title} ${this.state.base.body}`);
    this.world.discard(typedWords(this.text).filter((word) => !saved.includes(word)));
    this.session.discard();
  }

  hearNews() {
    const { session } = this;
    const { item, deleted } = this.world.server;
    if (!this.online) return;
    session.noteChange({ version: item.version, deleted });
    if (!wantedVersion(this.state)) return;
    const read = session.dependencies.api.get(1);
    read.then(
      (item) => session.noteItem(item),
      (error) => error.status === 404 && session.notFound(),
    );
  }

  trash() {
    if (!this.state.saving && !this.state.conflict) moveToTrash(this.session).catch(() => {});
  }

  /** As the sidebar does, behind the back of every editor. */
  move() {
    const { server, seen } = this.world;
    if (server.deleted) return;
    if (this.state.saving) seen.add("move during a save");
    this.world.path = server.write({ path: `folder ${server.item.version}/Plan.md` }, this.name).path;
  }

  restore() {
    restoreFromTrash(this.session).catch(() => {});
  }

  toggleNetwork() {
    this.online = !this.online || this.world.pick(2) === 0;
    if (this.online) this.session.retry();
  }
}
