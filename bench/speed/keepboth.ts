import { type DatabaseLocation, openDatabase } from "@/db/database";
import { addPerson, hashPassword } from "@/lib/access/people";
import { createToken } from "@/lib/access/tokens";
import { createClient } from "@/lib/client";
import { seed } from "../seed";
import { startServer } from "../served";
import { documentCalls, firstVersions, type Target } from "./target";

async function fill(location: DatabaseLocation, items: number, withToken: boolean) {
  const database = await openDatabase(location);
  try {
    await seed(database, items);
    if (!withToken) return undefined;
    const person = { name: "Benchmark", email: "benchmark@example.com", role: "admin" } as const;
    const passwordHash = await hashPassword(crypto.randomUUID());
    const { id } = await database.write((tx) => addPerson(tx, person, passwordHash));
    return (await createToken(database, id, { name: "Benchmark" })).token;
  } finally {
    await database.close();
  }
}

/** The production server with default settings. With two servers, the connections are split between them. */
export async function startKeepboth(
  name: string,
  items: number,
  location: DatabaseLocation,
  { withToken = false, servers = 1 } = {},
): Promise<Target> {
  const token = await fill(location, items, withToken);
  const processes = await Promise.all(Array.from({ length: servers }, () => startServer(location)));
  const ports = processes.map(({ port }) => port);
  for (const port of ports) {
    // As in real use: rendering a page loads parts of Next.js that every later request lives with.
    await (await fetch(`http://127.0.0.1:${port}/`)).text();
  }
  const client = createClient({ url: `http://127.0.0.1:${ports[0]}`, token });
  const calls = documentCalls(firstVersions(items), token && `Authorization: Bearer ${token}\r\n`);
  // A search waits until the index holds every save.
  return { name, items, ports, processes, ...calls, settle: () => client.search("nothing").page() };
}
