import { join } from "node:path";
import { seeded } from "../../../bench/prose";
import type { Client } from "../../../lib/client";
import { entriesOf, Folder, textsOf } from "../../support/syncing";
import { Killed, syncInSteps } from "./steps";

export const marksIn = (text: string): string[] => text.match(/mark\d+x/g) ?? [];

const people = ["Anna", "Ben", "Editor"];

/**
 * Two folders and an editor. Each line that they write has a mark of its own, under the writer's own heading, so that
 * only the status line can overlap.
 */
export class World {
  readonly log: string[] = [];
  /** Marks that nobody has deleted, or deleted a page with. */
  readonly kept = new Set<string>();
  /** Marks whose line was deleted. */
  readonly removed = new Set<string>();
  /** Pages, by their first mark, that their writers have made two of. */
  readonly copied = new Set<string>();
  readonly pageOf = new Map<string, string>();
  private readonly swapped = new Map<string, string[]>();
  private readonly asides = [];
  readonly folders: Folder[];
  private readonly random: () => number;
  private count = 0;

  constructor(
    readonly server: { url: string; client: Client },
    root: string,
    readonly to: string,
    seed: number,
  ) {
    this.random = seeded(seed * 7919);
    this.folders = people.slice(0, 2).map((name) => new Folder(join(root, to, name)));
  }

  below = (count: number) => Math.floor(this.random() * count);
  pick = (list) => list[this.below(list.length)];

  private mark(page = "") {
    const mark = `mark${++this.count}x`;
    this.pageOf.set(mark, marksIn(page)[0] ?? mark);
    this.kept.add(mark);
    return mark;
  }

  private newName = (ending = ".md") => `${this.pick(["", "", "a/", "a/b/"])}n${++this.count}${ending}`;

  private newPage() {
    const words = Array.from({ length: 60 }, () => `w${this.below(1e6)}`).join(" ");
    return `${words} ${this.mark()}.\n\nStatus: new\n\n${people.map((name) => `## ${name}\n\n- first\n`).join("\n")}`;
  }

  private addLine = (text: string, who: number) =>
    text.replace(new RegExp(`## ${people[who]}(\r?\n)\\1`), `$&- ${this.mark(text)}$1`);

  private edited(text: string, who: number) {
    const kind = this.below(6);
    if (kind === 0) return text.replace(/Status: \w+/, `Status: s${++this.count}`);
    const [line, mark] = new RegExp(`(?<=## ${people[who]}\\s+)- (mark\\d+x)\r?\n`).exec(text) ?? [];
    if (kind > 1 || !line) return this.addLine(text, who);
    this.kept.delete(mark);
    this.removed.add(mark);
    return text.replace(line, "");
  }

  private giveUp(text: string) {
    const [page, ...lines] = marksIn(text);
    for (const mark of [page, ...lines]) this.kept.delete(mark);
    // If the page comes back for another's edit, so does a line whose deletion was never synced.
    for (const mark of this.removed) if (this.pageOf.get(mark) === page) this.removed.delete(mark);
    // A swap and a deletion are one file moved over another, which is an edit to that other.
    for (const partner of this.swapped.get(page) ?? []) this.copied.add(partner).add(page);
  }

  actOnDisk(who: number) {
    const folder = this.folders[who];
    const [path, other] = [this.pick(folder.paths()), this.pick(folder.paths())];
    const kind = path ? this.pick(["edit", "edit", "edit", "edit", "create", "move", "swap", "delete"]) : "create";
    const isPage = path?.endsWith(".md");
    let detail = path;
    if (kind === "create") {
      const isPicture = this.below(4) === 0;
      detail = this.newName(isPicture ? ".png" : ".md");
      const lineEnd = this.pick(["\n", "\r\n"]);
      folder.write({ [detail]: isPicture ? `picture ${++this.count}` : this.newPage().replaceAll("\n", lineEnd) });
    } else if (kind === "edit") {
      folder.write({ [path]: isPage ? this.edited(folder.read(path), who) : `picture ${++this.count}` });
    } else if (kind === "move") {
      const to = this.newName(isPage ? ".md" : ".png");
      folder.move(path, to);
      detail += ` to ${to}`;
    } else if (kind === "delete") {
      this.giveUp(folder.read(path));
      folder.remove(path);
    } else if (other !== path && isPage === other.endsWith(".md")) {
      const pages = [path, other].map((one) => marksIn(folder.read(one))[0]);
      const partners = pages.flatMap((page) => this.swapped.get(page) ?? page);
      for (const page of partners) this.swapped.set(page, partners);
      folder.write({ [path]: folder.read(other), [other]: folder.read(path) });
      detail += ` with ${other}`;
    } else return;
    this.log.push(`${people[who]}: ${kind} ${detail} (${this.count})`);
  }

  async actInEditor() {
    const { client } = this.server;
    const entry = this.pick((await entriesOf(client, this.to)).filter(({ kind }) => kind === "item"));
    const kind = entry ? this.pick(["edit", "edit", "edit", "create", "move", "trash", "retitle"]) : "create";
    const path = `${this.to}/${this.newName()}`;
    const items = client[entry?.collection];
    const item = await items?.get(entry.id);
    if (kind === "create")
      await client[this.pick(["documents", "articles"])].create({ title: "New", path, body: this.newPage() });
    else if (kind === "edit")
      await items.update(item.id, ({ body }) => ({ body: this.edited(body, 2) }), { attempts: 1 });
    else if (kind === "trash") {
      this.giveUp(item.body);
      await items.trash(item);
    } else await items.save(item, kind === "move" ? { path } : { title: `Title ${this.count}` });
    this.log.push(`Editor: ${kind} ${entry?.path} ${path} (${this.count})`);
  }

  /** A run that may be killed at any step, and at any step have a file saved under it. */
  async syncRoughly(who: number) {
    const folder = this.folders[who];
    const [killStep, saveStep] = [this.below(this.pick([12, 40, 150])), this.below(60)];
    const open = this.pick(folder.paths().filter((path) => path.endsWith(".md")));
    let [steps, buffer] = [0, ""];
    this.log.push(`${people[who]}: sync`);
    await syncInSteps(this.server.url, folder.root, { to: this.to }, (name) => {
      if (open && folder.has(open)) buffer = folder.read(open);
      if (steps === saveStep && buffer) {
        const text = this.addLine(buffer, who);
        if (!folder.has(open)) this.copied.add(marksIn(text)[0]);
        folder.write({ [open]: text });
        this.log.push(`  saved ${open} before ${name} (${this.count})`);
      }
      if (steps++ !== killStep) return;
      this.log.push(`  killed before ${name}`);
      throw new Killed();
    });
  }

  /** Syncs to the end, and does as the report says. Returns whether all was in step at once. */
  async settle(who: number) {
    const folder = this.folders[who];
    const run = (choices = []) => syncInSteps(this.server.url, folder.root, { to: this.to, choices });
    const { problems } = await run();
    this.log.push(`${people[who]}: settle ${JSON.stringify(problems)}`);
    const choices = [];
    for (const { path, reason, overlaps = [], choices: offered } of problems) {
      const isAboutMarks = overlaps.some(({ mine, theirs }) => marksIn(mine + theirs).length > 0);
      if (!isAboutMarks && !reason.includes("Rename")) choices.push({ path, keep: this.pick(offered) });
      else if (folder.has(path)) this.keepAside(folder, path, !reason.includes("Rename"));
    }
    if (problems.length > 0) await run(choices.concat(this.asides.splice(0)));
    return problems.length === 0;
  }

  /** Keeps both sides: the local text goes on under another name. */
  private keepAside(folder: Folder, path: string, isCopy: boolean) {
    const aside = this.newName(path.slice(path.lastIndexOf(".")));
    if (!isCopy) return folder.move(path, aside);
    const theirs = folder.read(`.keepboth/theirs/${path}`);
    for (const mark of marksIn(folder.read(path) + theirs)) this.copied.add(mark);
    folder.write({ [aside]: folder.read(path) });
    this.asides.push({ path, keep: "theirs" });
  }

  async step() {
    const kind = this.below(10);
    if (kind < 4) this.actOnDisk(this.below(2));
    else if (kind < 6) await this.actInEditor();
    else if (kind < 9) await this.syncRoughly(this.below(2));
    else await this.settle(this.below(2));
  }

  /** A restore takes with it what had reached no folder. */
  forgetUnsynced() {
    const onDisk = this.folders.flatMap((folder) => Object.values(folder.texts())).flatMap(marksIn);
    for (const mark of this.kept) if (!onDisk.includes(mark)) this.kept.delete(mark);
    this.log.push("Restored");
  }

  texts = () => textsOf(this.server.client, this.to);
}
