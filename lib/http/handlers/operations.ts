import { lastChangeSeq } from "@/db/queries/changes";
import type { Runtime } from "@/lib/server/runtime";
import type { Handler } from "../exchange";
import { json, reply } from "../reply";
import { requireAdmin } from "./requirements";

export async function getHealth({ database }: Runtime) {
  await lastChangeSeq(database);
  return json({ status: "ok" });
}

export const getMetrics: Handler = async (exchange) => {
  requireAdmin(exchange);
  const { registry } = exchange.runtime.metrics;
  return reply(registry.contentType, await registry.metrics());
};
