import { join } from "node:path";
import { type Options, Tinypool } from "tinypool";
import { applyEdits, type EditResult, type EditTask } from "@/lib/content/parts/apply-edits";
import type { ResolvedLink } from "@/lib/contract/links";
import { Refusal } from "@/lib/contract/refusal";
import type { BodyResult, BodyTask } from "@/lib/http/request/read-json";
import { findLinks, mayHaveLinks } from "@/lib/links/find-links";
import { respell } from "@/lib/links/respell";
import { type OutlineEntry, outlineOf } from "@/lib/markdown/outline";
import type { Article } from "@/lib/markdown/render-page";
import type { Sides, Text } from "@/lib/merge";
import { findReturned, followStep, type Search, type Step } from "@/lib/review/anchors/step";
import { merge } from "./merge-task";
import { fromParcels } from "./parcels";

/** Below this many characters in all, even the hardest merge holds nobody up, and most are quicker than the trip. */
const inlineCharacters = 9000;

const renderSeconds = 20;
const renderMegabytes = 768;

/** Runs long computations off the thread that answers requests. Threads start on demand and end when idle. */
export class Workers {
  private readonly merging: Tinypool;
  /** Apart from merging, which may be holding an item and must not queue behind a page. */
  private readonly rendering: Tinypool;
  /** Apart from both, since every reader of a page with comments may wait for it. */
  private readonly following: Tinypool;
  /** Apart, so that a save queues behind no merge or page. */
  private readonly reading: Tinypool;
  private readonly checkpointing: Tinypool;

  /** `folder` holds the build. */
  constructor(folder: string) {
    const pool = (file: string, options: Partial<Options>) =>
      new Tinypool({ filename: join(folder, file), minThreads: 0, maxThreads: 1, idleTimeout: 30_000, ...options });
    this.merging = pool("tasks.js", { name: "merge", maxThreads: 2 });
    this.rendering = pool("tasks.js", {
      name: "renderPage",
      resourceLimits: { maxOldGenerationSizeMb: renderMegabytes },
    });
    this.following = pool("tasks.js", { name: "followStep", maxThreads: 2 });
    this.reading = pool("bodies.js", {});
    this.checkpointing = pool("checkpoint.js", {});
  }

  /** Copies the write-ahead log of a SQLite file into it. */
  checkpoint(file: string): Promise<void> {
    return this.checkpointing.run(file);
  }

  readBody(task: BodyTask): Promise<BodyResult> {
    return this.reading.run(task);
  }

  async merge(sides: Sides<Text>): Promise<ReturnType<typeof merge>> {
    const size = sides.base.body.length + sides.mine.body.length + sides.theirs.body.length;
    return size < inlineCharacters ? merge(sides) : this.merging.run(sides);
  }

  /** With the merges, since it too may be holding an item. */
  async applyEdits(task: EditTask): Promise<EditResult> {
    const { edits, current, base = "" } = task;
    const size = edits.reduce((sum, edit) => sum + Object.values(edit).join("").length, current.length + base.length);
    return size * edits.length < inlineCharacters ? applyEdits(task) : this.merging.run(task, { name: "applyEdits" });
  }

  async outline(body: string): Promise<OutlineEntry[]> {
    if (body.length < inlineCharacters) return outlineOf(body);
    return fromParcels(await this.rendering.run(body, { name: "outlineInParcels" }));
  }

  async renderPage({ title, body, updated_at, destinations }: Article): Promise<string> {
    const signal = AbortSignal.timeout(renderSeconds * 1000);
    try {
      return await this.rendering.run({ title, body, updated_at, destinations }, { signal });
    } catch (error) {
      if (!signal.aborted && (error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new Refusal(
        "too-large",
        `This article needs over ${renderSeconds} seconds or ${renderMegabytes} MB to render. Publish it in parts.`,
      );
    }
  }

  async findLinks(body: string): Promise<ReturnType<typeof findLinks>> {
    const isQuick = body.length < inlineCharacters || !mayHaveLinks(body);
    return isQuick ? findLinks(body) : this.rendering.run(body, { name: "findLinks" });
  }

  async respell(body: string, links: ResolvedLink[]): Promise<string> {
    const task = { body, links };
    return body.length < inlineCharacters ? respell(task) : this.rendering.run(task, { name: "respell" });
  }

  async followStep(step: Step): Promise<ReturnType<typeof followStep>> {
    return step.before.length + step.after.length < inlineCharacters ? followStep(step) : this.following.run(step);
  }

  async findReturned(search: Search): Promise<ReturnType<typeof findReturned>> {
    const size = search.remembered.length + search.before.length + search.after.length;
    return size < inlineCharacters ? findReturned(search) : this.following.run(search, { name: "findReturned" });
  }

  unifiedDiff(before: string, after: string): Promise<string> {
    return this.rendering.run({ before, after }, { name: "unifiedDiff" });
  }

  async close() {
    const pools = [this.merging, this.rendering, this.following, this.reading, this.checkpointing];
    await Promise.all(pools.map((pool) => pool.destroy()));
  }
}
