import { openApiDocument } from "@/lib/openapi/document";
import { handle } from "../handle";
import { reply } from "../response/reply";

export const getHealth = handle("GET /health", async ({ services }) => {
  await services.checkHealth();
  return { status: "ok" } as const;
});

export const getMetrics = handle("GET /metrics", async ({ services: { metrics } }) =>
  reply(metrics.registry.contentType, await metrics.registry.metrics()),
);

let description: ReturnType<typeof openApiDocument> | undefined;

export const getOpenApi = handle("GET /openapi.json", async () => {
  description ??= openApiDocument();
  return description;
});
