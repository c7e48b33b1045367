type Work = (deposed: AbortSignal) => Promise<void>;

const beatMilliseconds = 1000;

/** For plain-HTTP origins, which have no Web Locks. The latest claim wins, so a silent leader is replaced. */
function leadByHeartbeat(name: string, work: Work, stopped: AbortSignal) {
  const channel = new BroadcastChannel(`${name}:leader`);
  let reign: { claim: number; end: AbortController } | undefined;
  let timer: ReturnType<typeof setTimeout>;
  const beatIn = (milliseconds: number) => {
    clearTimeout(timer);
    timer = setTimeout(beat, milliseconds);
  };
  function beat() {
    if (!reign) {
      reign = { claim: Date.now() + Math.random(), end: new AbortController() };
      void work(reign.end.signal);
    }
    channel.postMessage(reign.claim);
    beatIn(beatMilliseconds);
  }
  const stop = () => {
    clearTimeout(timer);
    if (reign) channel.postMessage("vacant");
    reign?.end.abort();
    reign = undefined;
    channel.close();
  };
  channel.onmessage = ({ data }: MessageEvent<number | "who" | "vacant">) => {
    if (reign && (typeof data !== "number" || data < reign.claim)) return beat();
    if (data === "who") return;
    reign?.end.abort();
    reign = undefined;
    beatIn((data === "vacant" ? 0 : beatMilliseconds * 2.5) + Math.random() * 200);
  };
  channel.postMessage("who");
  beatIn(200);
  stopped.addEventListener("abort", stop);
  addEventListener("pagehide", stop, { signal: stopped });
}

/** Runs `work` in one of the tabs that ask under `name`, and in another when that one closes. */
export function lead(name: string, work: Work, stopped: AbortSignal): void {
  if (navigator.locks) navigator.locks.request(name, { signal: stopped }, () => work(stopped)).catch(() => {});
  else leadByHeartbeat(name, work, stopped);
}
