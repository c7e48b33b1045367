import highlighter from "highlight.js/lib/common";
import dart from "highlight.js/lib/languages/dart";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import elixir from "highlight.js/lib/languages/elixir";
import groovy from "highlight.js/lib/languages/groovy";
import haskell from "highlight.js/lib/languages/haskell";
import http from "highlight.js/lib/languages/http";
import nginx from "highlight.js/lib/languages/nginx";
import powershell from "highlight.js/lib/languages/powershell";
import protobuf from "highlight.js/lib/languages/protobuf";
import scala from "highlight.js/lib/languages/scala";

const more = { dart, dockerfile, elixir, groovy, haskell, http, nginx, powershell, protobuf, scala };
for (const [name, grammar] of Object.entries(more)) highlighter.registerLanguage(name, grammar);
// On GitHub `shell` is a script, and only `console` is a session with prompts.
const names: Record<string, string> = { shell: "bash" };

/** HTML in which the code's own characters are escaped. Nothing for a language that is not known. */
export function drawCode(source: string, name = ""): string | undefined {
  const language = Object.hasOwn(names, name) ? `${names[name]}` : name;
  return highlighter.getLanguage(language) && highlighter.highlight(source, { language, ignoreIllegals: true }).value;
}
