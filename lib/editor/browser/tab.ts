import { randomKey } from "@/lib/client/transport";

const storageKey = "keepboth:tab";
const answerMilliseconds = 150;

/**
 * The id is in sessionStorage only between one page and the next. A reload therefore gets it back, while a
 * duplicated tab, which copies sessionStorage, does not.
 */
function claimId(): string {
  try {
    const id = sessionStorage.getItem(storageKey) ?? randomKey();
    sessionStorage.removeItem(storageKey);
    addEventListener("pagehide", () => sessionStorage.setItem(storageKey, id));
    // A page back from the history cache would know nothing of the drafts that later pages wrote under its id.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    return id;
  } catch {
    return randomKey();
  }
}

/** This browser tab, among the others. */
export class Tab {
  readonly id = claimId();
  private readonly channel = new BroadcastChannel("keepboth:tabs");

  constructor() {
    this.channel.addEventListener("message", ({ data }) => data === "who" && this.channel.postMessage(this.id));
  }

  /** The ids of the other tabs that are open. */
  async others(): Promise<Set<string>> {
    const ids = new Set<string>();
    const note = ({ data }: MessageEvent<string>) => ids.add(data);
    this.channel.addEventListener("message", note);
    this.channel.postMessage("who");
    await new Promise((resolve) => setTimeout(resolve, answerMilliseconds));
    this.channel.removeEventListener("message", note);
    return ids;
  }
}

let tab: Tab | undefined;
export function thisTab(): Tab {
  tab ??= new Tab();
  return tab;
}
