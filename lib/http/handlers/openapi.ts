import { openApiDocument } from "@/lib/openapi/document";
import type { OpenHandler } from "../exchange";
import { reply } from "../reply";

let text: string | undefined;

export const getOpenApi: OpenHandler = async () => {
  text ??= JSON.stringify(openApiDocument());
  return reply("application/json", text);
};
