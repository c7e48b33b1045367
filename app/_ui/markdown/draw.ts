import type { Facts } from "@/lib/markdown/tree/nodes";
import { drawDiagram } from "./draw-diagram";

interface Subject {
  kind: NonNullable<Facts["draw"]>;
  language: string;
  source: string;
}

export interface Drawn {
  html?: string;
  problem?: string;
}

let formulaStyles: Promise<unknown> | undefined;

function loadFormulaStyles() {
  formulaStyles ??= new Promise((onload, reject) => {
    const onerror = () => {
      formulaStyles = undefined;
      reject(new Error("The styles of formulas did not load."));
    };
    const link = { rel: "stylesheet", href: "/vendor/katex.css", onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  return formulaStyles;
}

async function draw({ kind, language, source }: Subject): Promise<Drawn> {
  if (kind === "diagram") return drawDiagram(source);
  if (kind === "code") return { html: (await import("@/lib/markdown/draw/code")).drawCode(source, language) };
  const [{ drawFormula }] = await Promise.all([import("@/lib/markdown/draw/formula"), loadFormulaStyles()]);
  return { html: drawFormula(source, kind === "display-formula") };
}

/** The preview draws its blocks anew as they move, and must not flicker. */
const recent = new Map<string, Drawn>();
const mostRecent = 200;
const keyOf = ({ kind, language, source }: Subject) => `${kind} ${language} ${source}`;

export const drawnBefore = (subject: Subject) => recent.get(keyOf(subject));

/** Diagrams are slow, and queue apart from the rest. */
const queues = { diagrams: Promise.resolve(), others: Promise.resolve() };
const sliceMilliseconds = 6;
let sliceEnd = 0;

/** Draws one thing at a time, and pauses for key presses and scrolling. */
export function drawSoon(subject: Subject, signal: AbortSignal, show: (drawn: Drawn) => void) {
  const work = async () => {
    if (signal.aborted) return;
    if (performance.now() > sliceEnd) {
      await new Promise((resume) => setTimeout(resume));
      sliceEnd = performance.now() + sliceMilliseconds;
    }
    const drawn = drawnBefore(subject) ?? (await draw(subject));
    recent.set(keyOf(subject), drawn);
    if (recent.size > mostRecent) recent.delete(recent.keys().next().value as string);
    if (!signal.aborted) show(drawn);
  };
  const queue = subject.kind === "diagram" ? "diagrams" : "others";
  // If a library does not load, the source stays in view.
  queues[queue] = queues[queue].then(work).catch(() => {});
}
