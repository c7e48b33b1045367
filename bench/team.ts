// npm run bench:team    A large team's mixed load on one server: how long each kind of work waits, and the memory it takes.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { createClient } from "@/lib/client";
import { percentiles, printTable, startServer, withWorkspace } from "./served";
import { processorSeconds, residentMegabytes } from "./speed/target";
import { startMeetings } from "./team/meetings";
import { listen, runScript, workAsPerson } from "./team/members";
import { Recorder } from "./team/recorder";
import { fillWorkspace } from "./team/workspace";

const { values: options } = parseArgs({
  options: {
    people: { type: "string", default: "500,50" },
    seconds: { type: "string", default: "60" },
    "pages-each": { type: "string", default: "200" },
  },
});

const warmUpSeconds = 10;

async function measure(people: number) {
  const size = { people, scripts: Math.ceil(people / 25), pages: people * Number(options["pages-each"]) };
  await withWorkspace(async (location) => {
    console.error(`Writing ${size.pages} pages`);
    const { cookies, tokens } = await fillWorkspace(location, size);
    const server = await startServer(location);
    const url = `http://127.0.0.1:${server.port}`;
    const recorder = new Recorder();
    try {
      await (await fetch(url)).text();
      const team = { url, recorder, pages: size.pages };
      await Promise.all(cookies.map((cookie, index) => listen(team, cookie, index % 25 === 0)));
      await startMeetings(team, cookies.slice(0, Math.ceil(people / 8)));
      for (const [index, cookie] of cookies.entries()) workAsPerson(team, cookie, index);
      for (const [index, token] of tokens.entries()) runScript(team, createClient({ url, token }), index);

      await sleep(warmUpSeconds * 1000);
      recorder.durations.clear();
      const busyBefore = processorSeconds(server);
      let memory = 0;
      for (let second = 0; second < Number(options.seconds); second += 5) {
        await sleep(5000, undefined, { signal: recorder.signal });
        memory = Math.max(memory, residentMegabytes([server]));
      }
      const rows = [...recorder.durations].sort().map(([kind, durations]) => {
        const { p50, p99 } = percentiles(durations);
        return [kind, `${durations.length}`, p50, p99];
      });
      printTable([`${people} people, ${size.scripts} scripts, ${size.pages} pages`, "times", "p50 ms", "p99 ms"], rows);
      const cores = (processorSeconds(server) - busyBefore) / Number(options.seconds);
      console.log(`\nThe server used ${cores.toFixed(2)} cores, and held at most ${memory.toFixed(0)} MB.`);
    } finally {
      recorder.stop();
      await server.stop("SIGKILL");
    }
  });
}

for (const people of options.people.split(",")) await measure(Number(people));
