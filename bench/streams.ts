// How soon 1,000 open streams hear of a save, and what large uploads and open streams cost in memory.
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { createClient } from "@/lib/client";
import { type Process, percentiles, printTable, withWorkspace } from "./served";
import { startKeepboth } from "./speed/keepboth";
import { residentMegabytes } from "./speed/target";

const [streamCount, saves, uploads] = [1000, 50, 100];

async function listen(url: string) {
  const [stream] = await once(
    get(`${url}/changes?cursor=now`, { headers: { accept: "text/event-stream" } }),
    "response",
  );
  await once(stream, "data");
  return stream as IncomingMessage;
}

const hears = (stream: IncomingMessage) =>
  new Promise<void>((resolve) =>
    stream.on("data", function check(chunk: Buffer) {
      if (!chunk.includes("data:")) return;
      stream.off("data", check);
      resolve();
    }),
  );

async function fanOut(url: string, writingUrl: string) {
  const streams = await Promise.all(Array.from({ length: streamCount }, () => listen(url)));
  const { documents } = createClient({ url: writingUrl });
  const delays: number[] = [];
  for (let item = await documents.get(1); delays.length < saves; ) {
    const heard = Promise.all(streams.map(hears));
    const started = performance.now();
    item = await documents.save(item, { title: `Save ${delays.length}` });
    await heard;
    delays.push(performance.now() - started);
  }
  for (const stream of streams) stream.destroy();
  return [percentiles(delays).p50, Math.max(...delays)];
}

async function upload(url: string) {
  const body = new Blob([JSON.stringify({ title: "Large", body: "a".repeat(5 * 1024 * 1024) })]);
  const statuses = Array.from({ length: uploads }, async () => {
    const response = await fetch(`${url}/documents`, { method: "POST", body });
    await response.body?.pipeTo(new WritableStream());
    return response.status;
  });
  return [`${(await Promise.all(statuses)).filter((status) => status === 201).length}`];
}

async function withPeakMemory(server: Process, work: Promise<(string | number)[]>) {
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, residentMegabytes([server]));
  }, 250);
  return [...(await work.finally(() => clearInterval(sampler))), peak.toFixed(0)];
}

await withWorkspace(async (location) => {
  const { ports, processes } = await startKeepboth("Keepboth", 100, location, { servers: 2 });
  const [url = "", otherUrl = ""] = ports.map((port) => `http://127.0.0.1:${port}`);
  const server = processes[0] as Process;
  try {
    printTable(
      [`From sending a save until all ${streamCount} streams have it`, "p50 ms", "worst ms", "peak MB"],
      [
        ["saved on the same server", ...(await withPeakMemory(server, fanOut(url, url)))],
        ["saved on another server", ...(await withPeakMemory(server, fanOut(url, otherUrl)))],
      ],
    );
    printTable(
      ["Uploads at once", "saved", "peak MB"],
      [[`${uploads} of 5 MiB`, ...(await withPeakMemory(server, upload(url)))]],
    );
  } finally {
    await Promise.all(processes.map(({ stop }) => stop("SIGKILL")));
  }
});
