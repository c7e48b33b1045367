import { countHoldings, listHandovers } from "@/db/queries/handovers";
import { deleteLinks, listLinks } from "@/db/queries/links";
import { listPeople } from "@/db/queries/users";
import { createLink } from "@/lib/access/links";
import { changePerson, personWithId } from "@/lib/access/people";
import { handOver } from "@/lib/content/handover";
import { linkRequest, type NewLink, personRequest } from "@/lib/contract/accounts";
import { handoverRequest } from "@/lib/contract/handovers";
import { Refusal } from "@/lib/contract/refusal";
import { bodyOf, type Handler } from "../exchange";
import { json } from "../reply";
import { recordIdOf, requireAdmin, signedInAdmin, signedInUser } from "./requirements";

export const getPeople: Handler = async ({ runtime }) =>
  json({ items: await listPeople(runtime.database), next: null });

export const patchPerson: Handler = async (exchange) => {
  const id = recordIdOf(exchange);
  if (signedInUser(exchange) !== id) requireAdmin(exchange);
  const changes = await bodyOf(exchange, personRequest);
  // Anyone may correct their own name.
  if (changes.role !== undefined || changes.active !== undefined) requireAdmin(exchange);
  return json(await changePerson(exchange.runtime.database, id, changes));
};

export const getHoldings: Handler = async (exchange) => {
  signedInAdmin(exchange);
  const { database } = exchange.runtime;
  return json(await countHoldings(database, (await personWithId(database, recordIdOf(exchange))).id));
};

export const postHandover: Handler = async (exchange) => {
  const adminId = signedInAdmin(exchange);
  const request = await bodyOf(exchange, handoverRequest);
  return json(await handOver(exchange.runtime.database, adminId, recordIdOf(exchange), request));
};

export const getHandovers: Handler = async (exchange) => {
  signedInAdmin(exchange);
  return json({ items: await listHandovers(exchange.runtime.database), next: null });
};

export const getLinks: Handler = async (exchange) => {
  signedInAdmin(exchange);
  return json({ items: await listLinks(exchange.runtime.database), next: null });
};

export const postLink: Handler = async (exchange) => {
  const { runtime, request } = exchange;
  const adminId = signedInAdmin(exchange);
  const { link, secret } = await createLink(runtime.database, adminId, await bodyOf(exchange, linkRequest));
  const origin = runtime.settings.publicUrl ?? request.headers.get("origin") ?? `http://${request.headers.get("host")}`;
  // In the fragment, the secret reaches no log and no Referer.
  return json({ ...link, url: `${origin}/join#${secret}` } satisfies NewLink, { "cache-control": "no-store" }, 201);
};

export const deleteLink: Handler = async (exchange) => {
  signedInAdmin(exchange);
  const found = await exchange.runtime.database.write((tx) => deleteLinks(tx, { id: recordIdOf(exchange) }));
  if (!found) throw new Refusal("not-found", "There is no such link. It may have been used already.");
  return json({ deleted: true });
};
