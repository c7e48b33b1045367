import { useSyncExternalStore } from "react";
import { onDemand } from "@/app/_ui/on-demand";
import type { ItemRef } from "@/lib/client";
import { FormatBar } from "./format-bar";
import type { Writing } from "./writing";

const LinkTargets = onDemand(async () => (await import("../live-preview/link-targets")).LinkTargets);
const ShortcutsDialog = onDemand(async () => (await import("./shortcuts-dialog")).ShortcutsDialog);

interface Props {
  item: ItemRef;
  writing: Writing;
  readOnly: boolean;
  besidePreview: boolean;
}

/** The parts of `writing` that React draws or feeds. */
export function WritingTools({ item, writing, readOnly, besidePreview }: Props) {
  const { view, around, isPlain, hasLinks, showsShortcuts } = useSyncExternalStore(writing.subscribe, writing.getState);
  return (
    <>
      <div className={`border-b ${besidePreview ? "pr-[50%] max-lg:hidden" : "lg:has-[~*_[data-comments]]:pr-74"}`}>
        <FormatBar
          view={view}
          around={around.split(" ")}
          isPlain={isPlain}
          readOnly={readOnly}
          onShortcuts={() => writing.set({ showsShortcuts: true })}
        />
      </div>
      {view && hasLinks && <LinkTargets item={item} view={view} />}
      {showsShortcuts && <ShortcutsDialog onClose={() => writing.set({ showsShortcuts: false })} />}
    </>
  );
}
