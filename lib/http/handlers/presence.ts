import { canEdit } from "@/lib/access/policy";
import { presenceRequest } from "@/lib/contract/feed";
import { invalidField } from "@/lib/contract/refusal";
import { announce, leave, visitorsOf } from "@/lib/feed/presence";
import { bodyOf, type Exchange, type Handler, refOf } from "../exchange";
import { json } from "../reply";
import { targetHead } from "../target";

const visitors = async (exchange: Exchange) =>
  json({ items: await visitorsOf(exchange.runtime.database, refOf(exchange)) });

function editorOf({ params: { editor = "" } }: Exchange): string {
  if (!/^[\w-]{1,64}$/.test(editor)) throw invalidField("editor", "must be 1 to 64 letters, digits or hyphens");
  return editor;
}

export const getPresence: Handler = async (exchange) => {
  await targetHead(exchange);
  return visitors(exchange);
};

export const putPresence: Handler = async (exchange) => {
  const { runtime, caller } = exchange;
  const item = await targetHead(exchange);
  const { unsaved } = await bodyOf(exchange, presenceRequest);
  await announce(runtime.database, caller, refOf(exchange), editorOf(exchange), unsaved && canEdit(caller, item));
  return visitors(exchange);
};

export const deletePresence: Handler = async (exchange) => {
  await targetHead(exchange);
  await leave(exchange.runtime.database, exchange.caller, refOf(exchange), editorOf(exchange));
  return visitors(exchange);
};
