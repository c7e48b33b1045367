import type { Mermaid } from "mermaid";

/** Built apart from the pages, by scripts/vendor.mjs. */
const address = "/vendor/mermaid/mermaid.js";

async function load(): Promise<Mermaid> {
  const { default: mermaid } = (await import(/* webpackIgnore: true */ address)) as { default: Mermaid };
  const fixed = {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    htmlLabels: false,
    maxEdges: 300,
    // The stylesheet turns it over for a dark screen, so that it follows the setting and prints light.
    theme: "default",
    fontFamily: getComputedStyle(document.body).fontFamily,
  } as const;
  // A diagram's own directives cannot change these.
  const secure = [...Object.keys(fixed), "secure", "maxTextSize", "themeCSS", "altFontFamily", "dompurifyConfig"];
  mermaid.initialize({ ...fixed, secure });
  return mermaid;
}

let loaded: Mermaid | undefined;
let count = 0;

/** An SVG, or why there is none. Rejects if Mermaid does not load. */
export async function drawDiagram(source: string): Promise<{ html?: string; problem?: string }> {
  loaded ??= await load();
  // Mermaid measures text in the page.
  const bench = document.body.appendChild(document.createElement("div"));
  bench.style.cssText = "position: fixed; top: 0; width: 800px; visibility: hidden; contain: paint";
  try {
    bench.innerHTML = (await loaded.render(`keepboth-diagram-${++count}`, source, bench)).svg;
    // A title from `accTitle`, if the author gave one, outranks this.
    const labels = Array.from(bench.querySelectorAll("text"), ({ textContent }) => textContent.trim()).filter(Boolean);
    bench.querySelector("svg")?.setAttribute("aria-label", `Diagram: ${labels.join(", ").slice(0, 500)}`);
    return { html: bench.innerHTML };
  } catch (error) {
    const reason = error instanceof Error ? error.message.replace(/:?\n.*/s, ".").slice(0, 200) : "";
    return { problem: `This diagram could not be drawn. ${reason}` };
  } finally {
    bench.remove();
  }
}
