import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { test as base, expect } from "./fixtures";
import { builtCli } from "./processes";

export const mcpHeaders = { "content-type": "application/json", accept: "application/json, text/event-stream" };

export const readingTools = ["search", "list", "read", "history", "comments", "suggestions", "inbox"];
export const suggestingTools = [...readingTools, "comment", "resolve", "suggest", "withdraw"];

function transportTo(url: string, over: string, token?: string, suggestOnly = false) {
  if (over === "stdio") {
    const env = token ? { KEEPBOTH_TOKEN: token } : {};
    const args = [builtCli, "mcp", "--url", url, ...(suggestOnly ? ["--suggest-only"] : [])];
    return new StdioClientTransport({ command: process.execPath, args, env });
  }
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit: { headers } });
}

async function agentAt(url: string, { over = "http", mode = "legacy", token = undefined, suggestOnly = false } = {}) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transportTo(url, over, token, suggestOnly));
  async function textsOf(name: string, input: object, isError: boolean) {
    const result = await client.callTool({ name, arguments: input });
    const texts = result.content.map(({ text }) => text);
    expect(result.isError ?? false, texts.join("\n").slice(0, 500)).toBe(isError);
    return texts;
  }
  return {
    client,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    /** A call that must succeed. A read's three parts come as one object. */
    async call(name: string, input: object = {}) {
      const [details, text, ending = "{}"] = await textsOf(name, input, false);
      return { ...JSON.parse(details), ...(text !== undefined && { text }), ...JSON.parse(ending) };
    },
    /** What a call that must be refused tells the agent. */
    refusal: async (name: string, input: object) => (await textsOf(name, input, true)).join("\n"),
  };
}

/** `connect` gives the SDK's own client, which is closed after the test. */
export const test = base.extend<{ connect: typeof agentAt }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async connect({}, use) {
    const agents = [];
    await use(async (url, options) => {
      const agent = await agentAt(url, options);
      agents.push(agent);
      return agent;
    });
    await Promise.all(agents.map(({ client }) => client.close()));
  },
});
