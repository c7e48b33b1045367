import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { freePort, launch, root } from "@/e2e/support/processes";
import { portOf } from "../served";
import { httpRequest } from "./load";
import { bodies, cycle, documentCalls, expectStatus, firstVersions, type Target } from "./target";

export async function startFloor(items: number, folder: string): Promise<Target> {
  const args = ["--import", "tsx", "bench/speed/floor.ts", join(folder, "floor.db"), `${items}`];
  const floor = launch(process.execPath, args, { cwd: root });
  return {
    name: "floor",
    items,
    ports: [await portOf(floor)],
    processes: [floor],
    ...documentCalls(firstVersions(items)),
  };
}

export const hasEtcd = () => !spawnSync("etcd", ["--version"]).error;

/** One member, through its JSON gateway. A write is a compare-and-swap on the key's version. */
export async function startEtcd(items: number, folder: string): Promise<Target> {
  const [port, peer] = [await freePort(), `http://127.0.0.1:${await freePort()}`];
  const url = `http://127.0.0.1:${port}`;
  const flags = {
    "data-dir": join(folder, "etcd"),
    "listen-client-urls": url,
    "advertise-client-urls": url,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  };
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  const etcd = launch("etcd", args, { env: { ETCD_UNSUPPORTED_ARCH: process.arch === "arm64" ? "arm64" : undefined } });
  await etcd.printed(/serving (insecure client requests|client traffic)/);

  const keyOf = (id: number) => btoa(`documents/${id}`);
  const nextValue = cycle(bodies.map((body) => Buffer.from(body).toString("base64")));
  for (let first = 1; first <= items; first += 100) {
    const success = Array.from({ length: 100 }, (_, at) => ({
      requestPut: { key: keyOf(first + at), value: nextValue() },
    }));
    const response = await fetch(`${url}/v3/kv/txn`, { method: "POST", body: JSON.stringify({ success }) });
    if (!(await response.json()).succeeded) throw new Error("etcd refused the items.");
  }

  const versions = firstVersions(items);
  const write: Target["write"] = (id) => {
    const [key, version] = [keyOf(id), versions[id] ?? 0];
    const swap = `{"compare":[{"key":"${key}","target":"VERSION","version":${version}}],"success":[{"requestPut":{"key":"${key}","value":"${nextValue()}"}}],"failure":[{"requestRange":{"key":"${key}"}}]}`;
    return {
      request: httpRequest("POST", "/v3/kv/txn", "", swap),
      accept(answer) {
        const isSaved = expectStatus(answer, 200) && answer.body.includes('"succeeded":true');
        const current = isSaved ? version + 1 : Number(/"version":"(\d+)"/.exec(answer.body.toString())?.[1]);
        versions[id] = Math.max(versions[id] ?? 0, current);
        return isSaved;
      },
    };
  };
  const read: Target["read"] = (id) => ({
    request: httpRequest("POST", "/v3/kv/range", "", `{"key":"${keyOf(id)}"}`),
    accept: (answer) => expectStatus(answer, 200),
  });
  return { name: "etcd", items, ports: [port], processes: [etcd], read, write };
}
