import { deleteLinks, listLinks } from "@/db/queries/links";
import { listPeople } from "@/db/queries/users";
import { createLink } from "@/lib/access/links";
import { changePerson } from "@/lib/access/people";
import { linkRequest, type NewLink, personRequest } from "@/lib/contract/accounts";
import { Refusal } from "@/lib/contract/refusal";
import { bodyOf, type Handler } from "../exchange";
import { json } from "../reply";
import { recordIdOf, signedInAdmin } from "./requirements";

export const getPeople: Handler = async ({ runtime }) =>
  json({ items: await listPeople(runtime.database), next: null });

export const patchPerson: Handler = async (exchange) => {
  signedInAdmin(exchange);
  const changes = await bodyOf(exchange, personRequest);
  return json(await changePerson(exchange.runtime.database, recordIdOf(exchange), changes));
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
