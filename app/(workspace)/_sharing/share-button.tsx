import { Lock, Users } from "lucide-react";
import { useState } from "react";
import { ToolButton } from "@/app/_ui/button";
import { onDemand } from "@/app/_ui/on-demand";
import type { ItemRef } from "@/lib/client";
import { useAccess } from "../_data/use-access";

const ShareDialog = onDemand(async () => (await import("./share-dialog")).ShareDialog);

export function ShareButton({ item }: { item: ItemRef }) {
  const { sharing } = useAccess(item);
  const [open, setOpen] = useState(false);
  if (!sharing) return null;
  return (
    <>
      <ToolButton label={sharing.can.share ? "Share" : "Access"} onClick={() => setOpen(true)}>
        {sharing.visibility === "private" ? <Lock /> : <Users />}
      </ToolButton>
      {open && <ShareDialog item={item} sharing={sharing} onClose={() => setOpen(false)} />}
    </>
  );
}
