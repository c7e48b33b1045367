export type AccountEvent =
  /** `write` is the refused write's idempotency key, so a resend can be told from a new attempt. */
  { kind: "refused"; write?: string } | { kind: "signed-in" | "signed-out" };

const channelName = "keepboth:account";

/** Tells every tab of this browser, this one included. */
export function announceAccount(kind: "signed-in" | "signed-out") {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage({ kind });
  channel.close();
}

/**
 * All tabs share one cookie, so signing in as someone else would make an old tab's pending save theirs. Each request
 * therefore names the account that its tab was opened for, and the server refuses it under any other.
 */
export class AccountGuard {
  account?: string;
  private readonly listeners = new Set<(event: AccountEvent) => void>();

  readonly fetch: typeof fetch = async (url, init) => {
    const headers = new Headers(init?.headers);
    if (this.account) headers.set("keepboth-account", this.account);
    const response = await fetch(url, { ...init, headers });
    if (response.status === 401) {
      const write = headers.get("idempotency-key") ?? undefined;
      for (const listener of this.listeners) listener({ kind: "refused", write });
    }
    return response;
  };

  subscribe(listener: (event: AccountEvent) => void) {
    const channel = new BroadcastChannel(channelName);
    channel.onmessage = ({ data }) => listener(data);
    this.listeners.add(listener);
    return () => {
      channel.close();
      this.listeners.delete(listener);
    };
  }
}
