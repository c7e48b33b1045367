import { useEffect, useState } from "react";
import { onDemand } from "@/app/_ui/on-demand";
import { useDraftRefs } from "../_data/use-draft-refs";

const UnsavedExportDialog = onDemand(async () => (await import("./unsaved-export-dialog")).UnsavedExportDialog);

/** Holds back a link to the export while this browser has drafts. It outlives the drawer, which closes on a link. */
export function ExportWarning() {
  const hasDrafts = useDraftRefs().length > 0;
  const [asking, setAsking] = useState(false);
  useEffect(() => {
    if (!hasDrafts || asking) return;
    const holdBack = (event: MouseEvent) => {
      if (!(event.target as Element).closest('a[href="/export"]')) return;
      event.preventDefault();
      setAsking(true);
    };
    addEventListener("click", holdBack, { capture: true });
    return () => removeEventListener("click", holdBack, { capture: true });
  }, [hasDrafts, asking]);
  return asking && <UnsavedExportDialog onClose={() => setAsking(false)} />;
}
