import { signedInUser } from "@/lib/access/permissions";
import * as tokens from "@/lib/access/tokens";
import { onlyPage } from "@/lib/contract/page";
import { handle } from "../handle";

export const listTokens = handle("GET /tokens", async ({ database, caller }) =>
  onlyPage(await tokens.getTokens(database, caller)),
);

export const createToken = handle("POST /tokens", ({ database, caller, body, set }) => {
  set.headers = { "cache-control": "no-store" };
  return tokens.createToken(database, signedInUser(caller), body);
});

export const revokeToken = handle("DELETE /tokens/{id}", async ({ database, caller, params }) => {
  await tokens.revokeToken(database, caller, params.id);
  return { deleted: true } as const;
});
