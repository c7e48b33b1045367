import type { Database } from "@/db/database";
import { type Caller, callerKey } from "@/lib/access/caller";
import type { Gate } from "@/lib/access/gate";
import { checkpointDue } from "@/lib/content/live/checkpoint";
import type { ItemRef } from "@/lib/contract/collections";
import { limits, liveTimes } from "@/lib/contract/limits";
import type { Hello } from "@/lib/contract/live";
import { Allowance, Usage } from "./allowances";
import { type Dismissal, dismissals, Member, type Outlet, refusal } from "./member";
import { furtherRanges, readMessage } from "./messages";
import { Rooms } from "./rooms";

const checkpointPollMilliseconds = 500;

/** Messages pile up while the server is busy, so the allowance is for this long. */
const burstSeconds = 5;

const tooFast: Dismissal = { reason: "retry", detail: "Too much was sent too quickly. Wait, and connect again." };

/** What a socket's owner calls. */
export interface Inlet {
  message(data: string): void;
  closed(): void;
}

export function turnAway(outlet: Outlet, dismissal: Dismissal) {
  outlet.send(JSON.stringify({ type: "closed", ...dismissal }));
  outlet.close();
}

/** Live editing on one server: it takes sockets, and gives any server's typing its versions. */
export class LiveServer {
  private readonly rooms: Rooms;
  private readonly usage = new Usage();
  private readonly dismissers = new Set<(dismissal: Dismissal) => void>();
  private readonly timer: NodeJS.Timeout;
  private checkpointing?: Promise<void>;
  private isClosed = false;

  constructor(
    database: Database,
    gate: Gate,
    private readonly workspaceId: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.rooms = new Rooms(database, gate, onError);
    let isFailing = false;
    const sweep = async () => {
      try {
        await checkpointDue(database);
        isFailing = false;
      } catch (error) {
        if (!isFailing) onError(error);
        isFailing = true;
      }
      this.checkpointing = undefined;
    };
    this.timer = setInterval(() => (this.checkpointing ??= sweep()), checkpointPollMilliseconds).unref();
  }

  accept(caller: Caller, ref: ItemRef, outlet: Outlet): Inlet {
    const usage = this.usage.of(caller);
    const messages = new Allowance(limits.messagesPerSecond * burstSeconds, burstSeconds);
    let member: Member | undefined;
    const closed = () => {
      if (!this.dismissers.delete(dismiss)) return;
      clearTimeout(silence);
      usage.sockets--;
      if (member) this.rooms.leave(member);
    };
    const ending: Outlet = {
      send: (data) => outlet.send(data),
      close() {
        closed();
        outlet.close();
      },
    };
    const dismiss = (dismissal: Dismissal) => (member ? member.dismiss(dismissal) : turnAway(ending, dismissal));
    const silence = setTimeout(() => member || dismiss(dismissals.retry), liveTimes.silence);
    this.dismissers.add(dismiss);
    if (++usage.sockets > limits.socketsOfPerson) dismiss(refusal("You have too many live editors open."));
    else if (this.isClosed) dismiss(dismissals.retry);

    const greet = (hello: Hello) => {
      const stranger = this.strangerIn(hello, caller);
      if (stranger) return dismiss(stranger);
      member = new Member(caller, ref, hello, ending);
      this.rooms.enter(member).catch((error) => {
        this.onError(error);
        dismiss(dismissals.retry);
      });
    };
    return {
      closed,
      message: (data) => {
        if (!this.dismissers.has(dismiss)) return;
        if (!messages.spend(1) || !usage.bytes.spend(data.length)) return dismiss(tooFast);
        const message = readMessage(data);
        if (typeof message === "string") dismiss(refusal(message));
        else if (!usage.ranges.spend(furtherRanges(message))) dismiss(tooFast);
        else if (member && message.type !== "hello") this.rooms.hear(member, message, data);
        else if (!member && message.type === "hello") greet(message);
        else dismiss(refusal("Say hello first, and only once."));
      },
    };
  }

  /** Typing without a version is stored, and the next server to run gives it one. */
  async close() {
    this.isClosed = true;
    clearInterval(this.timer);
    for (const dismiss of this.dismissers) dismiss(dismissals.retry);
    await Promise.all([this.rooms.drained(), this.checkpointing]);
  }

  /** As with the Keepboth-Workspace and Keepboth-Account headers. */
  private strangerIn({ workspace, account }: Hello, caller: Caller): Dismissal | undefined {
    if (workspace && workspace !== this.workspaceId) return refusal("Another workspace now answers at this address.");
    if (account && account !== callerKey(caller)) return { reason: "signed-out", detail: "Sign in again." };
    return undefined;
  }
}
