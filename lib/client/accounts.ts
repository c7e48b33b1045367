import type {
  FirstAccountRequest,
  Link,
  LinkRequest,
  NewLink,
  NewToken,
  PasswordRequest,
  Person,
  PersonRequest,
  RedeemLinkRequest,
  Session,
  SignInRequest,
  Token,
  TokenRequest,
} from "../contract/accounts";
import type { Handover, HandoverRequest, Holdings } from "../contract/handovers";
import type { Call, CallOptions, Transport } from "./transport";

/** Signing in, and managing people, links and tokens. All but `session` and `people` are for a signed-in browser. */
export class AccountsClient {
  constructor(private readonly transport: Transport) {}

  session(options?: CallOptions): Promise<Session> {
    return this.transport.json<Session>({ path: "/session", ...options }, "mode");
  }

  signIn(request: SignInRequest): Promise<Session> {
    return this.write<Session>("POST", "/session", "mode", request);
  }

  signOut(): Promise<Session> {
    return this.write<Session>("DELETE", "/session", "mode");
  }

  /** Also signs out every other browser. */
  changePassword(request: PasswordRequest): Promise<Session> {
    return this.write<Session>("PUT", "/session/password", "mode", request);
  }

  /** Makes the admin, turns on team mode and signs in. */
  createFirstAccount(request: FirstAccountRequest): Promise<Session> {
    return this.write<Session>("POST", "/people", "mode", request);
  }

  people(): Promise<Person[]> {
    return this.all("/people");
  }

  changePerson(id: string, request: PersonRequest): Promise<Person> {
    return this.write<Person>("PATCH", `/people/${encodeURIComponent(id)}`, "id", request);
  }

  holdings(id: string): Promise<Holdings> {
    return this.transport.json<Holdings>({ path: `/people/${encodeURIComponent(id)}/holdings` }, "team");
  }

  /** Gives the items of a viewer, or of someone who is deactivated, a new owner. */
  handOver(id: string, request: HandoverRequest): Promise<Handover> {
    return this.write<Handover>("POST", `/people/${encodeURIComponent(id)}/handover`, "handed_at", request);
  }

  handovers(): Promise<Handover[]> {
    return this.all("/handovers");
  }

  /** Invitations and password resets that are still unused. */
  links(): Promise<Link[]> {
    return this.all("/links");
  }

  createLink(request: LinkRequest): Promise<NewLink> {
    return this.write<NewLink>("POST", "/links", "url", request);
  }

  async revokeLink(id: string): Promise<void> {
    await this.write<{ deleted: true }>("DELETE", `/links/${encodeURIComponent(id)}`, "deleted");
  }

  inspectLink(secret: string): Promise<Link> {
    return this.write<Link>("POST", "/links/inspect", "purpose", { secret });
  }

  /** Uses the link up, and signs in. */
  redeemLink(request: RedeemLinkRequest): Promise<Session> {
    return this.write<Session>("POST", "/links/redeem", "mode", request);
  }

  tokens(): Promise<Token[]> {
    return this.all("/tokens");
  }

  createToken(request: TokenRequest): Promise<NewToken> {
    return this.write<NewToken>("POST", "/tokens", "token", request);
  }

  async revokeToken(id: string): Promise<void> {
    await this.write<{ deleted: true }>("DELETE", `/tokens/${encodeURIComponent(id)}`, "deleted");
  }

  private async all<Entry>(path: string): Promise<Entry[]> {
    return (await this.transport.json<{ items: Entry[] }>({ path }, "items")).items;
  }

  private write<Answer extends object>(
    method: Call["method"],
    path: string,
    expected: keyof Answer & string,
    json?: unknown,
  ): Promise<Answer> {
    return this.transport.json<Answer>({ method, path, json, once: true }, expected);
  }
}
