import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isLoopback } from "@/lib/access/network";
import type { WithHooks } from "@/lib/access/sessions";
import { releaseAsyncHooksWhenIdle } from "./async-hooks";
import { banner } from "./banner";
import { Connections, requestClass } from "./connections";
import { createListener } from "./listener";
import { type NodeHandler, startNext } from "./pages";
import { type Runtime, startRuntime } from "./runtime";
import { OperatorError, type Settings } from "./settings";
import { createUpgrader, liveItemOf } from "./sockets";

const drainMilliseconds = 7500;
const closeMilliseconds = 1500;

function cannotListen({ host, port }: Settings, { code, message }: NodeJS.ErrnoException): OperatorError {
  if (code === "EADDRINUSE")
    return new OperatorError(`Port ${port} is in use; stop what has it, or set PORT to another.`);
  if (code === "EACCES") return new OperatorError(`This user may not listen on port ${port}; set PORT above 1023.`);
  if (code === "EADDRNOTAVAIL" || code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return new OperatorError(`HOST is ${host}, which is not an address of this machine.`);
  }
  return new OperatorError(`Keepboth cannot listen on ${host}:${port}: ${message}.`);
}

function createHttpServer({ stallSeconds }: Settings, dev: boolean): Server {
  const stall = stallSeconds * 1000;
  const server = createServer({
    IncomingMessage: requestClass(dev),
    headersTimeout: Math.min(stall / 2, 60_000),
    // For the largest file on a slow line. A body that is being read must also keep up a least speed.
    requestTimeout: 3_600_000,
    connectionsCheckingInterval: Math.ceil(stall / 6),
    // Longer than a load balancer's usual minute, so that it never reuses a connection that we are closing.
    keepAliveTimeout: 65_000,
  });
  // Drops a connection that neither sends nor reads, such as a listener that stopped taking its events.
  // In development, compiling a page can take longer than that.
  return server.setTimeout(dev ? 0 : stall);
}

/** Finishes the requests in flight, ends streams and exits, within ten seconds whatever they do. */
async function shutDown(server: Server, runtime: Runtime) {
  runtime.log.info("shutting down");
  server.prependListener("request", (_, outgoing) => outgoing.setHeader("connection", "close"));
  const closed = new Promise((resolve) => server.close(resolve));
  runtime.hub.close();
  void runtime.live.close();
  setInterval(() => server.closeIdleConnections(), 50);
  await Promise.race([closed, sleep(drainMilliseconds)]);
  server.closeAllConnections();
  await Promise.race([runtime.close(), sleep(closeMilliseconds)]).finally(() => process.exit(0));
}

export async function serve(settings: Settings, { dev = false } = {}) {
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production" });
  const packageRoot = join(import.meta.dirname, "..");
  const refuse = (error: NodeJS.ErrnoException) => Promise.reject(cannotListen(settings, error));
  // Resolved here and bound by number, so that local mode rests on the address that is really bound.
  const { address, family } = await lookup(settings.host).catch(refuse);
  const mayBeLocal = isLoopback(address) && !settings.publicUrl;
  // In development, Next.js also works between requests.
  const withHooks: WithHooks = dev ? (work) => work() : releaseAsyncHooksWhenIdle();
  const runtime = await startRuntime({ settings, packageRoot, mayBeLocal, withHooks });

  const server = createHttpServer(settings, dev);
  // Next.js ends every upgrade on its server that is not its own, so it gets one that hears only those.
  const upgradesOfNext = createServer();
  const next = await withHooks(() => startNext(packageRoot, dev, upgradesOfNext));
  const connections = new Connections(runtime.gate);
  const upgrade = createUpgrader(runtime, connections.peerUserOf);
  const toNext: NodeHandler = (incoming, outgoing) => withHooks(() => next(incoming, outgoing));
  server.on("request", createListener(runtime, connections, toNext, dev));
  server.on("upgrade", (incoming, stream, head) => {
    const ref = liveItemOf(incoming);
    if (ref) void upgrade(ref, incoming, stream, head);
    else upgradesOfNext.emit("upgrade", incoming, stream, head);
  });
  await once(server.listen({ host: address, port: settings.port, backlog: 2048 }), "listening").catch(refuse);

  // The first signal counts: npm passes on a Ctrl+C that the terminal has already delivered.
  const signalled = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  void signalled.then(() => shutDown(server, runtime));
  const { port } = server.address() as AddressInfo;
  console.log(await banner(runtime, `http://${family === 6 ? `[${address}]` : address}:${port}`));
}
