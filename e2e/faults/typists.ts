import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ChangeSet } from "@codemirror/state";
import { ConflictError, createClient } from "../../lib/client";
import { isTransient } from "../../lib/client/errors";
import { LiveClient } from "../../lib/live/client/live-client";
import { times } from "../support/expectations";
import { openSocket } from "../support/typist";
import type { Nemesis } from "./nemesis";
import type { Random } from "./random";

const [itemCount, typistsPerItem, programsPerItem] = [3, 4, 2];
/** An item is left at this length, so that bodies stay small however long the run is. */
const retireAt = 20_000;

export const tokensIn = (body: string): string[] => body.match(/<\w+>/g) ?? [];

/** `added` and `deleted` were acknowledged. `unsure` was sent, or its deletion was, with no answer. */
type Fate = "added" | "deleted" | "refused" | "unsure";

/** Live typists and programs that add unique tokens to the same items, and delete some of their own. */
export class Sittings {
  readonly fates = new Map<string, Fate>();
  /** Each item, with the editors that are still open on it. */
  readonly items: { id: number; editors: LiveClient[] }[] = [];
  readonly done = { keys: 0, writes: 0, refused: 0, cuts: 0, setAside: 0 };

  constructor(private readonly nemesis: Nemesis) {}

  runWhile(isRunning: () => boolean, random: Random) {
    return Promise.all(times(itemCount, () => this.sit(random.fork(), isRunning)));
  }

  private async sit(random: Random, isRunning: () => boolean) {
    const { documents } = createClient({ fetch: this.nemesis.fetchWith(random.fork(), 0), resends: 20 });
    while (isRunning()) {
      const { id } = await documents.create({ title: "Sitting", body: times(8, (lane) => `Lane ${lane}:`).join("\n") });
      await documents.setLive(id, await documents.live(id), true);
      const editors: LiveClient[] = [];
      this.items.push({ id, editors });
      const goesOn = () => isRunning() && editors.every(({ text }) => text.body.length < retireAt);
      await Promise.all([
        ...times(typistsPerItem, () => this.type(id, editors, random.fork(), goesOn)),
        ...times(programsPerItem, () => this.write(id, random.fork(), goesOn)),
      ]);
      if (isRunning()) for (const editor of editors.splice(0)) editor.close();
    }
  }

  private newToken() {
    const token = `<t${this.fates.size}>`;
    this.fates.set(token, "unsure");
    return token;
  }

  /** A socket that, now and then, loses all that goes one way or the other for a moment, and then breaks. */
  private lossySocket(id: number, random: Random) {
    const socket = openSocket(this.nemesis.anyUrl(random), `/documents/${id}`);
    let lost: "sent" | "heard" | undefined;
    return {
      get readyState() {
        return socket.readyState;
      },
      close: () => socket.close(),
      addEventListener: (type, listener) =>
        socket.addEventListener(type, (event) => (type === "message" && lost === "heard") || listener(event)),
      send: (data: string) => {
        if (!lost && random.chance(0.02)) {
          lost = random.pick(["sent", "heard"] as const);
          this.done.cuts++;
          setTimeout(() => socket.terminate(), random.below(200));
        }
        if (lost !== "sent") socket.send(data);
      },
    };
  }

  private async type(id: number, editors: LiveClient[], random: Random, goesOn: () => boolean) {
    const pending = new Map<string, Fate>();
    const own: string[] = [];
    const editor: LiveClient = new LiveClient(
      { editor: randomUUID(), open: () => this.lossySocket(id, random) },
      {
        joined() {},
        changed() {},
        closed(_, detail) {
          throw new Error(`A typist was turned away: ${detail}`);
        },
        // What it says was not stored must stay out, and the rest must be in.
        setAside: ({ base, mine }) => {
          this.done.setAside++;
          for (const token of pending.keys()) {
            const isStored = base.body.includes(token);
            this.fates.set(token, isStored ? "added" : mine.body.includes(token) ? "refused" : "deleted");
          }
          pending.clear();
        },
        updated: () => {
          if (!editor.isConfirmed) return;
          for (const [token, fate] of pending) this.fates.set(token, fate);
          this.done.keys += pending.size;
          pending.clear();
        },
      },
    );
    editors.push(editor);
    while (goesOn()) {
      await sleep(random.below(80));
      const body = editor.text.body;
      if (body.length === 0) continue;
      const old = random.chance(0.1) ? own.shift() : undefined;
      const at = old ? body.toString().indexOf(old) : -1;
      const token = at < 0 ? this.newToken() : old;
      const change =
        at < 0 ? { from: body.line(1 + random.below(4)).to, insert: ` ${token}` } : { from: at, to: at + old.length };
      if (at < 0) own.push(token);
      this.fates.set(token, "unsure");
      pending.set(token, at < 0 ? "added" : "deleted");
      editor.type({ body: ChangeSet.of(change, body.length) });
    }
    while (!editor.isConfirmed) await sleep(20);
  }

  /** Typists keep to the first four lanes, so half of these writes meet their typing. */
  private async write(id: number, random: Random, goesOn: () => boolean) {
    const { documents } = createClient({ fetch: this.nemesis.fetchWith(random.fork(), 0.05), resends: 8 });
    while (goesOn()) {
      await sleep(random.below(200));
      const token = this.newToken();
      try {
        const base = await documents.get(id);
        const lanes = base.body.split("\n");
        lanes[random.below(lanes.length)] += ` ${token}`;
        const body = lanes.join("\n");
        if (random.chance(0.3)) await documents.merge(id, { base_version: base.version, body });
        else if ((await documents.save(base, { body })).body !== body) throw new Error("A save stored other text.");
        this.fates.set(token, "added");
        this.done.writes++;
      } catch (error) {
        if (isTransient(error)) continue;
        if (!(error instanceof ConflictError)) throw error;
        this.fates.set(token, "refused");
        this.done.refused++;
      }
    }
  }
}
