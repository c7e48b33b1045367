import { join } from "node:path";
import { seeded } from "../../../bench/prose";
import { expect, test } from "../../support/fixtures";
import { Folder } from "../../support/syncing";
import { killAt, syncInSteps } from "./steps";
import { marksIn } from "./world";

const [first, count] = [Number(process.env.SYNC_SEED ?? 1), Number(process.env.SYNC_SEEDS ?? 10)];

const page = ["Writer", "Editor"].map((name) => `## ${name}\n\n- first of ${name}\n`).join("\n");

const withMark = (text, who, mark) => text.replace(`## ${who}\n\n`, `$&- ${mark}\n`);

for (let seed = first; seed < first + count; seed++) {
  test(`suggestions lose nothing and repeat nothing, despite kills: seed ${seed}`, async ({ shared }) => {
    const { client, url } = shared.server;
    const random = seeded(seed * 7919);
    const below = (count) => Math.floor(random() * count);
    const to = `suggesting-${seed}`;
    const folder = new Folder(join(shared.workspace.folder, to));
    const { id } = await client.documents.create({ title: "Page", path: `${to}/page.md`, body: page });
    const suggestions = client.documents.suggestions(id);
    const sync = (onStep?) => syncInSteps(url, folder.root, { to, suggest: true }, onStep);
    const [wanted, refused, log] = [new Set(), new Set(), []];
    const stored = () => client.documents.get(id);

    async function review(verdict) {
      const { items } = await suggestions.list({ state: "open" }).page();
      expect(items.length, log.join("\n")).toBeLessThanOrEqual(1);
      if (items.length === 0) return;
      const [{ body }, today] = [await suggestions.get(items[0].id), await stored()];
      const added = marksIn(body).filter((mark) => !today.body.includes(mark));
      expect(
        added.filter((mark) => refused.has(mark)),
        log.join("\n"),
      ).toEqual([]);
      const taken = verdict === "accept" ? added : verdict === "part" ? added.slice(-1) : [];
      for (const mark of added.filter((mark) => !taken.includes(mark))) wanted.delete(mark) && refused.add(mark);
      log.push(`  took ${taken} of ${added}`);
      if (verdict === "reject") await suggestions.reject(items[0].id);
      else if (verdict === "accept") await suggestions.accept(items[0].id);
      else
        await suggestions.accept(items[0].id, {
          version: today.version,
          body: withMark(today.body, "Writer", taken[0]),
          partly: true,
        });
    }

    await sync();
    for (let step = 0; step < 40; step++) {
      const kind = ["write", "write", "edit", "sync", "sync", "kill", "kill", "accept", "part", "reject"][below(10)];
      const mark = `mark${step}x`;
      log.push(`${kind} ${mark}`);
      if (kind === "write" && folder.has("page.md")) {
        folder.write({ "page.md": withMark(folder.read("page.md"), "Writer", mark) });
        wanted.add(mark);
      } else if (kind === "edit") {
        await client.documents.update(id, ({ body }) => ({ body: withMark(body, "Editor", mark) }));
        wanted.add(mark);
      } else if (kind === "sync") expect((await sync()).problems, log.join("\n")).toEqual([]);
      else if (kind === "kill") await sync(killAt(below(14)));
      else if (kind !== "write") await review(kind);
    }
    await sync();
    const { next } = await client.changes({ cursor: "now" });
    await sync();
    expect((await client.changes({ cursor: next })).items, log.join("\n")).toEqual([]);
    await review("accept");
    expect(await sync(), log.join("\n")).toMatchObject({ problems: [], undecided: 0 });
    expect(folder.read("page.md"), log.join("\n")).toBe((await stored()).body);
    expect(marksIn(folder.read("page.md")).sort(), log.join("\n")).toEqual([...wanted].sort());
  });
}
