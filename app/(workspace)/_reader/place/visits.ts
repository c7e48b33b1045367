import { randomKey } from "@/lib/client/transport";
import type { Spot } from "./spot";

// The browser restores only the window's scroll, and the text scrolls in a pane of its own.

const storageKey = "keepboth:spots";
const mostKept = 50;

/** Names the present entry of the browser's history. */
export function presentVisit(): string {
  // Or Back would jump to the entry's fragment, wherever the person had scrolled on to.
  history.scrollRestoration = "manual";
  if (!history.state?.visit) history.replaceState({ ...history.state, visit: randomKey() }, "");
  return history.state.visit;
}

function stored(): [visit: string, spot: Spot][] {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  } catch {
    return [];
  }
}

export const spotOfVisit = (visit: string) => new Map(stored()).get(visit);

export function rememberSpot(visit: string, spot: Spot) {
  const others = stored().filter(([other]) => other !== visit);
  try {
    sessionStorage.setItem(storageKey, JSON.stringify([...others.slice(-mostKept), [visit, spot]]));
  } catch {
    // Back then opens the page at its top.
  }
}
