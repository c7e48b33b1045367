import { useMemo } from "react";
import type { Sighting } from "@/lib/editor/comments/sightings";
import { toLineFeeds } from "@/lib/markdown/line-ends";
import { plainQuote } from "@/lib/markdown/source-map/plain-quote";

interface Props {
  text: string;
  /** Without the text around them, there is no telling Markdown's marks from those of code. */
  seen?: Sighting | null;
  note?: string | false;
  isCut: boolean;
}

/** The words that a comment is about, as they were. */
export function Quote({ text, seen, note, isCut }: Props) {
  const source = toLineFeeds(text.slice(0, isCut ? 1000 : 5001));
  const words = useMemo(() => (seen ? plainQuote(source, seen.text.toString(), seen.range) : source), [source, seen]);
  return (
    <div className="border-found border-l-2 pl-2 text-muted text-xs leading-snug">
      <blockquote dir="auto" className={`wrap-anywhere ${isCut ? "line-clamp-1" : note ? "" : "line-clamp-3"}`}>
        {words}
      </blockquote>
      {note && <p className="mt-0.5 italic">{note}</p>}
    </div>
  );
}
