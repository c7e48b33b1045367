import type {
  FirstAccountRequest,
  InvitationRequest,
  PasswordRequest,
  PersonRequest,
  RedeemRequest,
  SignInRequest,
  TokenRequest,
} from "../contract/accounts";
import type { HandoverRequest } from "../contract/handovers";
import type { CallOptions } from "./requests";
import type { Transport } from "./transport";

const once = true;

/** Signing in, and managing people, links and tokens. All but `session` and `people` are for a signed-in browser. */
export class AccountsClient {
  constructor(private readonly transport: Transport) {}

  session(options?: CallOptions) {
    return this.transport.json("GET /session", { ...options }, "mode");
  }

  signIn(body: SignInRequest) {
    return this.transport.json("POST /session", { body, once }, "mode");
  }

  signOut() {
    return this.transport.json("DELETE /session", { once }, "mode");
  }

  /** Also signs out every other browser. */
  changePassword(body: PasswordRequest) {
    return this.transport.json("PUT /session/password", { body, once }, "mode");
  }

  /** Makes the admin, turns on team mode and signs in. */
  createFirstAccount(body: FirstAccountRequest) {
    return this.transport.json("POST /people", { body, once }, "mode");
  }

  async people() {
    return (await this.transport.json("GET /people", {}, "items")).items;
  }

  changePerson(id: string, body: PersonRequest) {
    return this.transport.json("PATCH /people/{id}", { params: { id }, body, once }, "id");
  }

  holdings(id: string) {
    return this.transport.json("GET /people/{id}/holdings", { params: { id } }, "team");
  }

  /** Gives the items of a viewer, or of someone who is deactivated, a new owner. */
  handOver(id: string, body: HandoverRequest) {
    return this.transport.json("POST /people/{id}/handover", { params: { id }, body, once }, "handed_at");
  }

  async handovers() {
    return (await this.transport.json("GET /handovers", {}, "items")).items;
  }

  /** Invitations and password resets that are still unused. */
  async links() {
    return (await this.transport.json("GET /links", {}, "items")).items;
  }

  createLink(body: InvitationRequest) {
    return this.transport.json("POST /links", { body, once }, "url");
  }

  async revokeLink(id: string) {
    await this.transport.json("DELETE /links/{id}", { params: { id }, once }, "deleted");
  }

  inspectLink(secret: string) {
    return this.transport.json("POST /links/inspect", { body: { secret }, once }, "purpose");
  }

  /** Uses the link up, and signs in. */
  redeemLink(body: RedeemRequest) {
    return this.transport.json("POST /links/redeem", { body, once }, "mode");
  }

  async tokens() {
    return (await this.transport.json("GET /tokens", {}, "items")).items;
  }

  createToken(body: TokenRequest) {
    return this.transport.json("POST /tokens", { body, once }, "token");
  }

  async revokeToken(id: string) {
    await this.transport.json("DELETE /tokens/{id}", { params: { id }, once }, "deleted");
  }
}
