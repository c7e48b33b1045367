import { joinLive } from "../live/keepboth";
import { texts } from "./texts";
import type { Case } from "./workspace";

/** Two editors join, one types, and the other's hearing it is followed by a checkpoint. */
const typing =
  (body: () => string, typed: () => string): Case =>
  async ({ url, token, create, send }) => {
    const [item, text] = [await create(body()), typed()];
    const tag = (await send(`GET ${item}/live`)).get("etag") as string;
    await send(`PUT ${item}/live`, { live: true }, { headers: { "if-match": tag } });
    const join = (heard: () => void) =>
      joinLive(url, Number(item.split("/").at(-1)), { authorization: `Bearer ${token}` }, { place: 0.5, heard });
    return async () => {
      const typist = await join(() => {});
      await new Promise<void>((heard) => {
        const listener = join(() => listener.then(({ close }) => close()).then(heard));
        listener.then(() => typist.type(text));
      });
      await send(`POST ${item}/live/checkpoint`);
      typist.close();
    };
  };

export const liveCases: Record<string, Case> = {
  "live: join 5 MiB, type and checkpoint": typing(texts.prose, () => "x"),
  "live: join 5 MiB of escapes, type and checkpoint": typing(texts.escapes, () => "x"),
  "live: paste 5 MiB and checkpoint": typing(() => "Start", texts.prose),
};
