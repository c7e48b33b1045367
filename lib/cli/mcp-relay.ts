import { Client, ProtocolError, SdkHttpError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { limits } from "@/lib/contract/limits";
import { version } from "@/package.json";

function causeOf(error: unknown, url: string) {
  if (error instanceof SdkHttpError && error.status < 500) {
    return `The server refused this, and nothing was written. Tell the user, unless it says to wait. ${error.message.slice(0, 500)}`;
  }
  return `Keepboth at ${url} gave no answer. Try again shortly, and tell the user if it stays down. Before you repeat a write, check with \`history\`, \`suggestions\` or \`comments\` that it was not saved.`;
}

/** Serves the tools of the server at `url` on standard input and output. It knows none of them itself. */
export async function relayMcp(url: string, headers: Record<string, string>, { suggestOnly = false }) {
  const address = new URL(suggestOnly ? "/mcp?suggest_only=true" : "/mcp", url);
  const remote = new Client({ name: "keepboth", version });
  await remote.connect(new StreamableHTTPClientTransport(address, { requestInit: { headers } }));

  function relay() {
    const options = { capabilities: { tools: {} }, instructions: remote.getInstructions() };
    const server = new Server(remote.getServerVersion() ?? { name: "keepboth", version }, options);
    server.setRequestHandler("tools/list", () => remote.listTools());
    server.setRequestHandler("tools/call", ({ params }, { mcpReq: { signal } }) =>
      remote.callTool({ name: params.name, arguments: params.arguments }, { signal }).catch((error) => {
        if (error instanceof ProtocolError) throw error;
        return { content: [{ type: "text" as const, text: causeOf(error, url) }], isError: true };
      }),
    );
    return server;
  }

  serveStdio(relay, {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: limits.requestBytes }),
    onerror: ({ message }) => console.error(message),
  });
}
