import { findRevision, listRevisions } from "@/db/queries/revisions";
import { parsePositiveInteger } from "@/lib/contract/collections";
import { pageQuery } from "@/lib/contract/fields";
import { toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import { type Handler, queryOf, refOf } from "../exchange";
import { json } from "../reply";
import { targetHead } from "../target";

export const getVersions: Handler = async (exchange) => {
  await targetHead(exchange);
  const page = queryOf(exchange, pageQuery);
  const rows = await listRevisions(exchange.runtime.database, refOf(exchange), page);
  return json(
    toPage(
      rows,
      page.limit,
      (row) => row.version,
      (row) => row,
    ),
  );
};

export const getVersion: Handler = async (exchange) => {
  const { version: latest } = await targetHead(exchange);
  const version = parsePositiveInteger(exchange.params.version);
  const revision = version && (await findRevision(exchange.runtime.database, refOf(exchange), version));
  if (!revision) throw new Refusal("not-found", `There is no such version. The latest is ${latest}.`);
  return json(revision);
};
