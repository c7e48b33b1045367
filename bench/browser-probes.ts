import type { Page } from "@playwright/test";

/** Clocks that run inside the page, so that Playwright's own round trips are not counted. */
interface Probes {
  /** From each key event to the end of the frame that shows its effect. */
  keys: number[];
  /** From each message that holds a "§" of someone else's to the end of the frame that shows it. */
  othersKeys: number[];
  lastClick: number;
  /** The end of the first frame in which an element that matches `selector` holds `text`. */
  shown(selector: string, text: string): Promise<number>;
  waiting?: Promise<number>;
}

declare global {
  var probes: Probes;
}

// Sent to the page as source, so it holds no named function: tsx would wrap one in a helper that the page lacks.
function install() {
  const frames = {
    /** A message posted from an animation frame arrives after that frame's style, layout and paint. */
    end() {
      return new Promise<number>((resolve) =>
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now());
          port2.postMessage(null);
        }),
      );
    },
    after(root: Node, isDone: () => boolean) {
      return new Promise<number>((resolve) =>
        new MutationObserver((_, observer) => {
          if (!isDone()) return;
          observer.disconnect();
          resolve(frames.end());
        }).observe(root, { subtree: true, childList: true, characterData: true }),
      );
    },
  };
  globalThis.probes = {
    keys: [],
    othersKeys: [],
    lastClick: 0,
    shown(selector, text) {
      return frames.after(document, () =>
        [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text)),
      );
    },
  };
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(Socket, [url]) {
      const socket = new Socket(url);
      socket.addEventListener("message", async ({ data, timeStamp }) => {
        const text = data.includes("§") && document.querySelector(".cm-content");
        if (text) probes.othersKeys.push((await frames.after(text, () => true)) - timeStamp);
      });
      return socket;
    },
  });
  addEventListener("click", ({ timeStamp }) => Object.assign(probes, { lastClick: timeStamp }), true);
  addEventListener(
    "keydown",
    async ({ target, timeStamp }) => probes.keys.push((await frames.after(target as Node, () => true)) - timeStamp),
    true,
  );
}

export const addProbes = (page: Page) => page.addInitScript(install);

/** Runs `act`, and returns the page's time at which its result was painted. */
export async function paintedAfter(page: Page, selector: string, text: string, act: () => Promise<unknown>) {
  await page.evaluate(
    ({ selector, text }) => {
      probes.waiting = probes.shown(selector, text);
    },
    { selector, text },
  );
  await act();
  return page.evaluate(() =>
    Promise.race([
      probes.waiting as Promise<number>,
      new Promise<never>((_, reject) => setTimeout(reject, 20_000, new Error("The page never showed the result."))),
    ]),
  );
}
