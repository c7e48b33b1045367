import { useMemo } from "react";
import { type FieldValue, fieldsOf } from "@/lib/markdown/fields";
import { findFrontMatter } from "@/lib/markdown/front-matter";

const mostFields = 200;

function inWords(value: FieldValue): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value))
    return value.map(inWords).join(value.every((part) => typeof part === "string") ? ", " : "\n");
  return Object.entries(value)
    .map(([key, part]) => `${key}: ${inWords(part)}`)
    .join("; ");
}

/** A text's front matter, but for a title that is shown above it already. */
export function Properties({ source, title }: { source: string; title?: string }) {
  const block = useMemo(() => source.slice(0, findFrontMatter(source)?.rest ?? 0), [source]);
  const all = useMemo(() => fieldsOf(block), [block]);
  const fields = all.filter(({ key, value }) => key.toLowerCase() !== "title" || value !== title).slice(0, mostFields);
  if (fields.length === 0) return null;
  return (
    <section aria-label="Properties" className="mb-6 border-y py-2.5 text-sm">
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-6 gap-y-1.5">
        {fields.map(({ key, value }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a key may be there twice
          <div key={index} className="wrap-anywhere contents">
            <dt className="text-muted">{key}</dt>
            <dd dir="auto" className="whitespace-pre-line">
              {inWords(value)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
