import { UserRoundCheck } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { MenuItem } from "@/app/_ui/menu";
import { onDemand } from "@/app/_ui/on-demand";
import type { ItemRef } from "@/lib/contract/collections";
import { useWorkspace } from "../_data/workspace-context";
import { useComments } from "./use-comments";

export const RequestReviewDialog = onDemand(
  async () => (await import("./writing/request-review-dialog")).RequestReviewDialog,
);

/** Asks people to review the item, or one suggestion. Without accounts there is nobody to ask. */
export function RequestReviewButton({ item, suggestion }: { item: ItemRef; suggestion?: number }) {
  const [open, setOpen] = useState(false);
  if (!useWorkspace().session.user) return null;
  return (
    <>
      <Button variant="quiet" onClick={() => setOpen(true)}>
        <UserRoundCheck /> Request review
      </Button>
      {open && <RequestReviewDialog item={item} suggestion={suggestion} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The same for the item's menu. The dialog outlives the menu, so `Comments` shows it. */
export function RequestReviewItem({ item }: { item: ItemRef }) {
  const comments = useComments(item);
  if (!useWorkspace().session.user) return null;
  return (
    // Once the menu has given the focus back.
    <MenuItem onSelect={() => setTimeout(() => comments.update({ asksReview: true }))}>
      <UserRoundCheck /> Request review
    </MenuItem>
  );
}
