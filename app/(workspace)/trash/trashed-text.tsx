import { useCallback } from "react";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Markdown } from "@/app/_ui/markdown";
import { useLoaded } from "@/app/_ui/use-loaded";
import { unchangedRows } from "@/lib/history/rows";
import { proseStyle } from "../_conflict/marked-text";
import { client } from "../_data/client";
import type { TrashedItem } from "./use-trash-actions";

/** Formatting a longer text at once would freeze the page, so it is shown as it was typed. */
const longestFormatted = 50_000;

export function TrashedText({ item: { collection, id, version } }: { item: TrashedItem }) {
  const load = useCallback(
    async (signal: AbortSignal) => (await client[collection].version(id, version, { signal })).body,
    [collection, id, version],
  );
  const { value: body, ...loading } = useLoaded(load);
  if (body === undefined) return <LoadingOrError {...loading} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll and hold no control, so the keyboard must reach it
    <section aria-label="Text" tabIndex={0} className="prose max-w-none rounded-md outline-offset-4">
      {body.trim() === "" && <p className="text-muted">It has no text.</p>}
      {body.length <= longestFormatted ? (
        <Markdown text={body} />
      ) : (
        unchangedRows(body).map(({ parts }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a piece is its place in the text
          <div key={index} className={`[contain-intrinsic-size:auto_30rem] [content-visibility:auto] ${proseStyle}`}>
            {parts[0]?.text}
          </div>
        ))
      )}
    </section>
  );
}
