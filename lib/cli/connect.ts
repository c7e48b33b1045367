import { InvalidArgumentError, Option } from "commander";
import { type Client, ConnectionError, createClient } from "@/lib/client";
import { OperatorError, readSettings } from "@/lib/server/settings";

function parseUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new InvalidArgumentError("It must start with http:// or https://.");
}

export const urlOption = () =>
  new Option("--url <url>", "the server's address (default: this machine, at PORT)").argParser(parseUrl);

/** Where the server is and which workspace it has, once it has let the token in. */
export async function reach({ url = `http://127.0.0.1:${readSettings({ PORT: process.env.PORT }).port}` }) {
  const token = process.env.KEEPBOTH_TOKEN?.trim();
  // Without resends, so that a wrong address is reported at once.
  const probe: Client = createClient({ url, token, resends: 0 });
  const { workspace } = await probe.accounts.session().catch((error) => {
    if (!(error instanceof ConnectionError) || error.status) throw error;
    throw new OperatorError(`${error.message} Start it with \`keepboth serve\`, or give its address with --url.`);
  });
  if (workspace) return { url, token, workspace };
  const cause = token ? "did not accept KEEPBOTH_TOKEN" : "needs a token in KEEPBOTH_TOKEN";
  throw new OperatorError(`${url} ${cause}. Make one in the settings, or with \`keepboth token create EMAIL\`.`);
}

/** A client for the commands that use the API. */
export const connect = async (options: { url?: string }) => createClient(await reach(options));
