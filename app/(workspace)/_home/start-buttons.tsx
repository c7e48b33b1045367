import { FileText, Newspaper } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { useWorkspace } from "../_data/workspace-context";
import { useCreateItem } from "../_items/use-create-item";

export function StartButtons() {
  const { create, creating } = useCreateItem();
  const { user } = useWorkspace().session;
  const [isPrivate, setPrivate] = useState(false);
  const visibility = isPrivate ? "private" : undefined;
  return (
    <>
      <Button variant="primary" disabled={creating} onClick={() => create("documents", visibility)}>
        <FileText /> Start a document
      </Button>
      <Button disabled={creating} onClick={() => create("articles", visibility)}>
        <Newspaper /> Start an article
      </Button>
      {user && (
        <label className="flex min-h-8 cursor-pointer items-center gap-2 px-1 text-[13px] text-muted">
          <input
            type="checkbox"
            className="accent-accent"
            checked={isPrivate}
            onChange={(event) => setPrivate(event.target.checked)}
          />
          Keep it private until I share it
        </label>
      )}
    </>
  );
}
