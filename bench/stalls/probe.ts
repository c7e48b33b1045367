// A process of its own, so that making and reading the large bodies delays no probe.
import { readFileSync } from "node:fs";
import { type RequestOptions, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

export interface ProbeSetup {
  url: string;
  token: string;
  /** The server's. */
  pid: number;
  /** The addresses of two small items. */
  read: string;
  saved: string;
}

const noWaits = () => ({ health: 0, read: 0, save: 0, computing: 0 });
export type Waits = ReturnType<typeof noWaits>;

const { url, token, pid, read, saved } = JSON.parse(process.argv[2] as string) as ProbeSetup;
const authorization = `Bearer ${token}`;
let longest = noWaits();

/** Unlike a wait, this hardly grows when the machine is busy. */
const mainThreadMilliseconds = () => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "latin1"), 10) / 1e6;

const ask = (path: string, options: RequestOptions = {}, body?: string) =>
  new Promise((resolve, reject) => {
    request(url + path, options, (response) => {
      if (response.statusCode !== 200) console.error(`${path} answered ${response.statusCode}`);
      response.resume().on("end", resolve);
    })
      .on("error", reject)
      .end(body);
  });

const probes = {
  health: () => ask("/health"),
  read: () => ask(read, { headers: { authorization } }),
  save: () => ask(saved, { method: "PUT", headers: { authorization, "if-match": "*" } }, `{"body":"${Date.now()}"}`),
};

const inFlight = new Set<Promise<void>>();

async function time(name: keyof typeof probes) {
  const [started, computed] = [performance.now(), mainThreadMilliseconds()];
  await probes[name]();
  longest[name] = Math.max(longest[name], performance.now() - started);
  if (name === "read") longest.computing = Math.max(longest.computing, mainThreadMilliseconds() - computed);
}

async function repeat(name: keyof typeof probes, pause: number) {
  for (;;) {
    const timing = time(name);
    inFlight.add(timing);
    await timing;
    inFlight.delete(timing);
    await sleep(pause);
  }
}

process.on("disconnect", () => process.exit());
process.on("message", async () => {
  await Promise.all(inFlight);
  process.send?.(longest);
  longest = noWaits();
});
process.send?.("ready");
await Promise.all([repeat("health", 5), repeat("read", 5), repeat("save", 50)]);
