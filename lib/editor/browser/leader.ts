type Work = (replaced: AbortSignal) => Promise<void>;

/** A leader's claim, which is the time that it began to lead; a question; or a leader's farewell. */
type Message = number | "who" | "vacant";

const askEveryMilliseconds = 2000;
const answerMilliseconds = 1500;
/** Tabs that would claim together are spread over this long, so that most hear the first. */
const spreadMilliseconds = 200;

/**
 * Runs `work` in one of the tabs that ask under `name`. The others keep asking whether it is there, and the latest
 * claim wins, so a tab that has closed, crashed or frozen is replaced. A Web Lock would stay with a frozen tab.
 * The leader only answers, because a hidden tab's timers may run as seldom as once a minute.
 */
export function lead(name: string, work: Work, stopped: AbortSignal): void {
  const channel = new BroadcastChannel(`${name}:leader`);
  const post = (message: Message) => channel.postMessage(message);
  let term: { claim: number; end: AbortController } | undefined;
  let timer: ReturnType<typeof setTimeout>;

  function after(milliseconds: number, step: () => void) {
    clearTimeout(timer);
    timer = setTimeout(step, milliseconds + Math.random() * spreadMilliseconds);
  }
  function claim() {
    term = { claim: Date.now() + Math.random(), end: new AbortController() };
    post(term.claim);
    void work(term.end.signal);
  }
  function ask(wait = answerMilliseconds) {
    post("who");
    after(wait, claim);
  }
  function stepDown() {
    term?.end.abort();
    term = undefined;
    after(askEveryMilliseconds, ask);
  }
  function resign() {
    if (term) post("vacant");
    stepDown();
  }
  function stop() {
    resign();
    clearTimeout(timer);
    channel.close();
  }

  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if (term && (typeof data !== "number" || data < term.claim)) post(term.claim);
    else if (data === "vacant") after(0, claim);
    else if (data !== "who") stepDown();
  };
  ask(0);
  stopped.addEventListener("abort", stop);
  addEventListener("pagehide", stop, { signal: stopped });
  document.addEventListener("freeze", resign, { signal: stopped });
}
