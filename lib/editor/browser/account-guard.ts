export type AccountEvent =
  /** `write` tells a resend of a refused write from a new attempt. */
  | { kind: "refused"; write?: string }
  /** Whether the workspace that this tab was opened for is the one that answers. */
  | { kind: "workspace"; isPresent: boolean }
  | { kind: "signed-in" | "signed-out" };

const channelName = "keepboth:account";

/** Tells every tab of this browser, this one included. */
export function announceAccount(kind: "signed-in" | "signed-out") {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage({ kind });
  channel.close();
}

/**
 * All tabs share one cookie, so signing in as someone else would make an old tab's pending save theirs. Each request
 * therefore names the workspace and account that its tab was opened for, and the server refuses it under any other.
 */
export class AccountGuard {
  openedFor?: { workspace: string; account: string };
  private isPresent = true;
  private readonly listeners = new Set<(event: AccountEvent) => void>();
  private readonly waiting: ((isSignedIn: boolean) => void)[] = [];
  private actions = 0;

  readonly fetch = this.around((url, init) => fetch(url, init));

  around(transmit: typeof fetch): typeof fetch {
    return (url, init) => this.guarded(transmit, url, init);
  }

  /** An action that finds the session ended waits for the person to sign in, and is then sent again. */
  private async guarded(transmit: typeof fetch, url: RequestInfo | URL, init: RequestInit = {}) {
    const headers = new Headers(init.headers);
    if (this.openedFor) {
      headers.set("keepboth-workspace", this.openedFor.workspace);
      headers.set("keepboth-account", this.openedFor.account);
    }
    const send = () => transmit(url, { ...init, headers });
    const response = await send();
    this.noteWorkspace(response);
    if (response.status !== 401) return response;

    // Nobody asked for presence, and the editor's saves, which have a time limit, are resent by the editor.
    if (init.method === "GET" || String(url).includes("/presence/") || init.signal) {
      this.emit({ kind: "refused", write: headers.get("idempotency-key") ?? undefined });
      return response;
    }
    const signingIn = new Promise<boolean>((resolve) => this.waiting.push(resolve));
    this.emit({ kind: "refused", write: `action ${++this.actions}` });
    return (await signingIn) ? send() : response;
  }

  /** Ends the wait of the refused actions: they are sent again, or they fail. */
  settleActions(isSignedIn: boolean) {
    for (const resolve of this.waiting.splice(0)) resolve(isSignedIn);
  }

  subscribe(listener: (event: AccountEvent) => void) {
    const channel = new BroadcastChannel(channelName);
    channel.onmessage = ({ data }) => listener(data);
    this.listeners.add(listener);
    return () => {
      channel.close();
      this.listeners.delete(listener);
    };
  }

  private noteWorkspace({ status, headers }: Response) {
    const isPresent = headers.has("keepboth-workspace") || (status !== 410 && this.isPresent);
    if (isPresent !== this.isPresent) this.emit({ kind: "workspace", isPresent });
    this.isPresent = isPresent;
  }

  private emit(event: AccountEvent) {
    for (const listener of this.listeners) listener(event);
  }
}
