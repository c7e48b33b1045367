import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Refusal } from "@/lib/contract/refusal";
import manifest from "@/package.json" with { type: "json" };
import { adviceOn } from "./advice";
import { instructionsFor } from "./instructions";
import type { Block, ToolContext } from "./tool";
import { toolsFor } from "./tools";

const contentOf = (blocks: Block[]): CallToolResult["content"] =>
  blocks.map((block) => ({ type: "text", text: typeof block === "string" ? block : JSON.stringify(block) }));

/** `refusalFor` decides what a caller is told of an error. */
type Context = ToolContext & { refusalFor(error: unknown): Refusal };

function serverFor(context: Context, called?: string) {
  const capabilities = { tools: { listChanged: false } };
  const server = new McpServer(
    { name: "keepboth", title: "Keepboth", version: manifest.version },
    { instructions: instructionsFor(context.caller), capabilities },
  );
  for (const { name, title, description, input, effect, run } of toolsFor(context.caller, called)) {
    const annotations = {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "changes",
      openWorldHint: false,
    };
    server.registerTool(name, { title, description, inputSchema: input, annotations }, (given) =>
      run(context, given).then(
        (blocks) => ({ content: contentOf(blocks) }),
        (error) => ({ content: contentOf(adviceOn(context.refusalFor(error))), isError: true }),
      ),
    );
  }
  return server;
}

const toolCall = z.object({ method: z.literal("tools/call"), params: z.object({ name: z.string() }) });

/** Answers one request of Streamable HTTP. Nothing outlives it, so the next may go to any server. */
export const answerMcp = (context: Context, request: Request, parsedBody: unknown) =>
  createMcpHandler(() => serverFor(context, toolCall.safeParse(parsedBody).data?.params.name)).fetch(request, {
    parsedBody,
  });
