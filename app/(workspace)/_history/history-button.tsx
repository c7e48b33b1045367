import { History } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { onDemand } from "@/app/_ui/on-demand";
import { useCheckpoint } from "../_data/use-checkpoint";
import type { EditorProps } from "../_data/use-sessions";

const HistoryPanel = onDemand(async () => (await import("./history-panel")).HistoryPanel);

export function HistoryButton({ item, session }: EditorProps) {
  const withLiveText = useCheckpoint(session);
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        label="History"
        aria-haspopup="dialog"
        onPointerEnter={HistoryPanel.preload}
        onClick={() => withLiveText(() => setOpen(true))}
      >
        <History />
      </IconButton>
      {open && <HistoryPanel item={item} session={session} onClose={() => setOpen(false)} />}
    </>
  );
}
