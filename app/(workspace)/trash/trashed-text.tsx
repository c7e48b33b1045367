import { useCallback } from "react";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Markdown } from "@/app/_ui/markdown";
import { jumpTo } from "@/app/_ui/markdown/jump";
import { useLoaded } from "@/app/_ui/use-loaded";
import { client } from "../_data/client";
import { useLinks } from "../_links/use-links";
import type { TrashedItem } from "./use-trash-actions";

export function TrashedText({ item: { collection, id, version, title } }: { item: TrashedItem }) {
  const load = useCallback(
    async (signal: AbortSignal) => (await client[collection].version(id, version, { signal })).body,
    [collection, id, version],
  );
  const { value: body, ...loading } = useLoaded(load);
  const resolve = useLinks({ collection, id }, version);
  if (body === undefined) return <LoadingOrError {...loading} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll and hold no control, so the keyboard must reach it
    <section aria-label="Text" tabIndex={0} className="rounded-md outline-offset-4">
      {body.trim() === "" && <p className="text-muted">It has no text.</p>}
      <Markdown source={body} title={title} resolve={resolve} onJump={jumpTo} />
    </section>
  );
}
