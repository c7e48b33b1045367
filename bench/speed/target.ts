import { execFileSync } from "node:child_process";
import { itemMaker } from "../prose";
import type { Process } from "../served";
import { type Answer, httpRequest, type Turn } from "./load";

type Call = (id: number) => ReturnType<Turn>;

/** A running system that holds `items` items, numbered from 1. */
export interface Target {
  name: string;
  items: number;
  ports: number[];
  processes: Process[];
  read: Call;
  revalidate?: Call;
  write: Call;
  /** Waits for work that the writes left behind, so that it is counted. */
  settle?(): Promise<unknown>;
}

const makeItem = itemMaker(7);
/** Every write replaces the whole body, which is the most work for history and search. */
export const bodies = Array.from({ length: 997 }, () => makeItem().body);

export function cycle<Value>(values: Value[]) {
  let next = 0;
  return () => values[next++ % values.length] as Value;
}

export function expectStatus({ status, body }: Answer, ...allowed: number[]) {
  if (!allowed.includes(status)) throw new Error(`Unexpected ${status}: ${body}`);
  return status === allowed[0];
}

/** Keepboth's calls, which the floor answers too. */
export function documentCalls(versions: Int32Array, headers = "") {
  const nextBody = cycle(bodies.map((body) => JSON.stringify({ body })));
  const tagged = (name: string, id: number) => `${headers}${name}: "v${versions[id]}"\r\n`;
  return {
    read: (id) => ({
      request: httpRequest("GET", `/documents/${id}`, headers),
      accept: (answer) => expectStatus(answer, 200),
    }),
    revalidate: (id) => ({
      request: httpRequest("GET", `/documents/${id}`, tagged("If-None-Match", id)),
      accept: (answer) => expectStatus(answer, 304),
    }),
    write: (id) => ({
      request: httpRequest("PUT", `/documents/${id}`, tagged("If-Match", id), nextBody()),
      accept(answer) {
        versions[id] = Math.max(versions[id] ?? 0, Number(/etag: "v(\d+)"/i.exec(answer.head)?.[1]));
        return expectStatus(answer, 200, 412);
      },
    }),
  } satisfies Partial<Target>;
}

export const firstVersions = (items: number) => new Int32Array(items + 1).fill(1);

export const residentMegabytes = (processes: Process[]) =>
  processes.reduce(
    (sum, { child }) => sum + Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024,
    0,
  );

export const processorSeconds = ({ child }: Process) =>
  Number(execFileSync("ps", ["-o", "times=", "-p", `${child.pid}`]));
