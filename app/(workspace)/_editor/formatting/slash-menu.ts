import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { afterDeleting } from "@/lib/editor/markup/command";
import { slashBefore } from "@/lib/editor/markup/slash";
import { completionFrom } from "../../_links/page-completion";
import { applyFormat } from "./apply-format";
import { type Format, formats, insertions, lineFormats } from "./formats";
import { keyName } from "./key-names";

const offered: Format[] = [...lineFormats, ...insertions, formats.link];

const optionFor = (format: Format): Completion => ({
  label: format.label,
  detail: format.key && matchMedia("(pointer: fine)").matches ? keyName(format.key) : undefined,
  apply: (view, _, from, to) => applyFormat(view, format, afterDeleting({ from, to }, format.set ?? format.run)),
});

/** Only the start of a word matches, so that a path such as `/etc` finds nothing. */
function offerFormats({ state, pos }: CompletionContext): CompletionResult | null {
  const from = slashBefore(state, pos);
  if (from === undefined) return null;
  const typed = state.sliceDoc(from + 1, pos).toLowerCase();
  const found = offered.filter(({ label, words = "" }) => ` ${label} ${words}`.toLowerCase().includes(` ${typed}`));
  if (found.length === 0 || typed.endsWith(" ")) return null;
  const isNamed = ({ label }: Format) => Number(label.toLowerCase().startsWith(typed));
  return {
    from,
    filter: false,
    options: found.sort((a, b) => isNamed(b) - isNamed(a)).map(optionFor),
    update: (_, __, ___, context) => offerFormats(context),
  };
}

export const slashMenu = completionFrom(offerFormats);
