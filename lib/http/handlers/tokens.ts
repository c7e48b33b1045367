import { deleteToken, listTokens } from "@/db/queries/tokens";
import { createToken } from "@/lib/access/tokens";
import { tokenRequest } from "@/lib/contract/accounts";
import { Refusal } from "@/lib/contract/refusal";
import { bodyOf, type Handler } from "../exchange";
import { json } from "../reply";
import { recordIdOf, signedInUser } from "./requirements";

export const getTokens: Handler = async (exchange) =>
  json({ items: await listTokens(exchange.runtime.database, signedInUser(exchange)), next: null });

export const postToken: Handler = async (exchange) => {
  const userId = signedInUser(exchange);
  const token = await createToken(exchange.runtime.database, userId, await bodyOf(exchange, tokenRequest));
  return json(token, { "cache-control": "no-store" }, 201);
};

export const revokeToken: Handler = async (exchange) => {
  const userId = signedInUser(exchange);
  const found = await exchange.runtime.database.write((tx) => deleteToken(tx, userId, recordIdOf(exchange)));
  if (!found) throw new Refusal("not-found", "You have no such token.");
  return json({ deleted: true });
};
