import { findRoutes } from "../../scripts/route-table.mjs";
import { bothCollections } from "./expectations";
import type { Api } from "./http";

/** Every method that a route file takes, for each collection, as the server itself reports it. */
export async function servedCalls(api: Api) {
  const calls = [];
  for (const { pattern } of findRoutes().filter(({ kind }) => kind === "route")) {
    for (const collection of bothCollections) {
      const template = pattern.replace("[collection]", collection).replace(/\[\.*(.*?)\]/g, "{$1}");
      const { allow = "" } = (await api.send("OPTIONS", template.replace(/\{.*?\}/g, "1"))).headers;
      for (const method of allow.match(/GET|POST|PUT|PATCH|DELETE/g) ?? []) calls.push({ method, pattern, template });
    }
  }
  return calls;
}
