// How soon a key reaches the other typists, beside Hocuspocus, and what an hour of typing adds to the database.
import { setTimeout as sleep } from "node:timers/promises";
import { growthInAnHour } from "./live/growth";
import { startHocuspocus } from "./live/hocuspocus";
import { startKeepboth } from "./live/keepboth";
import type { Target } from "./live/target";
import { itemMaker, seeded } from "./prose";
import { percentiles, printTable, withWorkspace } from "./served";

const keyMilliseconds = 1000 / 8;
/** Long enough for two checkpoints. */
const [warmUpMilliseconds, measuredMilliseconds] = [3000, 22_000];

function proseOf(length: number, seed = 1) {
  const next = itemMaker(seed);
  let text = "";
  while (text.length < length) text += `${next().body}\n\n`;
  return text.slice(0, length);
}

const loads = [
  { name: "20 typists in 10 KB", documents: 1, typists: 20, length: 10_000 },
  { name: "50 documents of 3", documents: 50, typists: 3, length: 10_000 },
  { name: "20 typists in 1 MB", documents: 1, typists: 20, length: 1_000_000 },
];

/** The time from each key until each of the other editors has it. A key is a Chinese character that names it. */
async function measure(target: Target, { documents, typists, length }: (typeof loads)[number]) {
  const random = seeded(1);
  const delays: number[] = [];
  let [expected, startedAt] = [0, Number.POSITIVE_INFINITY];
  const sittings = [];
  for (let document = 0; document < documents; document++) {
    const typedAt: number[] = [];
    const heard = (inserted: string) => {
      for (const key of inserted) {
        const at = typedAt[key.charCodeAt(0) - 0x4e00] ?? 0;
        if (at >= startedAt) delays.push(performance.now() - at);
      }
    };
    const seats = Array.from({ length: typists }, (_, index) => ({ place: (index + 0.5) / typists, heard }));
    sittings.push({ typedAt, editors: await target.open(proseOf(length), seats) });
  }
  startedAt = performance.now() + warmUpMilliseconds;
  const typing = sittings.flatMap(({ typedAt, editors }) =>
    editors.map(async (editor) => {
      const first = performance.now() + random() * keyMilliseconds;
      for (let due = first; due < startedAt + measuredMilliseconds; due += keyMilliseconds) {
        await sleep(due - performance.now());
        const now = performance.now();
        if (now >= startedAt) expected += typists - 1;
        editor.type(String.fromCharCode(0x4e00 + typedAt.push(now) - 1));
      }
    }),
  );
  await Promise.all(typing);
  for (let waits = 0; delays.length < expected && waits < 100; waits++) await sleep(100);
  for (const { editors } of sittings) for (const editor of editors) editor.close();
  if (delays.length !== expected) throw new Error(`${target.name} delivered ${delays.length} of ${expected} keys.`);
  return percentiles(delays);
}

const measureOnce = (target: Target, load: (typeof loads)[number]) =>
  measure(target, load).finally(() => target.stop());

const rows: (string | number)[][] = [];
for (const load of loads) {
  await withWorkspace(async (location) => {
    const peer = await measureOnce(await startHocuspocus(), load);
    const own = await measureOnce(await startKeepboth(location), load);
    rows.push([load.name, peer.p50, peer.p95, own.p50, own.p95, own.p99, own.p95 / peer.p95]);
  });
}
printTable(["A key's way, in ms", "Hocuspocus p50", "p95", "Keepboth p50", "p95", "p99", "p95 as a ratio"], rows);

const growth: (string | number)[][] = [];
for (const [length, seconds] of [
  [10_000, 10],
  [100_000, 3],
  [1_000_000, 10],
] as const) {
  await withWorkspace(async ({ dataDir }) => {
    const added = await growthInAnHour({ dataDir }, proseOf(length), proseOf(90_000, 2), seconds);
    growth.push([`${length / 1000} KB, with a checkpoint every ${seconds} s`, added]);
  });
}
printTable(["An hour of typing by three, on SQLite", "MB added"], growth);
