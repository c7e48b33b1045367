import { useCallback } from "react";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Markdown } from "@/app/_ui/markdown";
import { jumpTo } from "@/app/_ui/markdown/jump";
import { useLoaded } from "@/app/_ui/use-loaded";
import type { ItemRef } from "@/lib/client";
import { client } from "../_data/client";
import { useLinks } from "../_links/use-links";

/** A version as it was read, with the pictures that it had then. */
export function VersionPage({ item, version }: { item: ItemRef; version: number }) {
  const { collection, id } = item;
  const load = useCallback(
    (signal: AbortSignal) => client[collection].version(id, version, { signal }),
    [collection, id, version],
  );
  const { value: text, ...loading } = useLoaded(load);
  const resolve = useLinks(item, version);
  if (!text) return <LoadingOrError {...loading} />;
  return (
    <section
      aria-label={`Version ${version}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="-outline-offset-2 relative min-h-0 flex-1 overflow-y-auto"
    >
      <div className="mx-auto max-w-3xl px-4 py-6 sm:px-7">
        <p dir="auto" className="wrap-anywhere mb-5 font-semibold text-[28px] leading-tight tracking-tight">
          {text.title}
        </p>
        <Markdown source={text.body} title={text.title} resolve={resolve} onJump={jumpTo} />
      </div>
    </section>
  );
}
