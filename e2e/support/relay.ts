import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Stands on loopback between servers and a test's database, and delays each of the database's answers. */
export async function startRelay(databaseUrl: string, delayMilliseconds = 0) {
  const url = new URL(databaseUrl);
  const target = { host: "127.0.0.1", port: Number(url.port), noDelay: true };
  const sockets = new Set<Socket>();
  const relay = createServer({ noDelay: true }, (server) => {
    const database = connect(target);
    server.pipe(database);
    database.on("data", (bytes) => setTimeout(() => server.write(bytes), delayMilliseconds));
    database.on("close", () => setTimeout(() => server.destroy(), delayMilliseconds));
    server.on("close", () => database.end());
    for (const socket of [server, database]) {
      sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  url.port = `${(relay.address() as AddressInfo).port}`;
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: url.href,
    /** Breaks the connections that are open. */
    cut,
    stop() {
      relay.close();
      cut();
    },
  };
}
