import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HocuspocusProvider, HocuspocusProviderWebsocket } from "@hocuspocus/provider";
import WebSocket from "ws";
import { freePort, launch } from "@/e2e/support/processes";
import { portOf } from "../served";
import type { Editor, Seat, Target } from "./target";

async function connect(url: string, name: string) {
  const websocketProvider = new HocuspocusProviderWebsocket({ url, WebSocketPolyfill: WebSocket });
  const provider = new HocuspocusProvider({ websocketProvider, name });
  provider.attach();
  while (!provider.isSynced) await sleep(5);
  const close = () => {
    provider.destroy();
    websocketProvider.destroy();
  };
  return { text: provider.document.getText("body"), close };
}

/** It sends no cursors, which spares it the messages that its editors send with every key. */
async function seat({ text, close }: Awaited<ReturnType<typeof connect>>, length: number, { place, heard }: Seat) {
  while (text.length < length) await sleep(5);
  let at = Math.floor(length * place);
  text.observe(({ delta, transaction }) => {
    if (transaction.local) return;
    let position = 0;
    for (const { retain = 0, insert } of delta) {
      position += retain;
      if (typeof insert !== "string") continue;
      if (position < at) at += insert.length;
      position += insert.length;
      heard(insert);
    }
  });
  return { type: (key) => text.insert(at++, key), close } satisfies Editor;
}

export async function startHocuspocus(): Promise<Target> {
  const script = join(import.meta.dirname, "hocuspocus-server.ts");
  const server = launch(process.execPath, ["--import", "tsx", script], { env: { PORT: `${await freePort()}` } });
  const url = `ws://127.0.0.1:${await portOf(server)}`;
  return {
    name: "Hocuspocus 3",
    stop: server.stop,
    async open(body, seats) {
      const name = randomUUID();
      return Promise.all(
        seats.map(async (each, index) => {
          const connection = await connect(url, name);
          if (index === 0) connection.text.insert(0, body);
          return seat(connection, body.length, each);
        }),
      );
    },
  };
}
