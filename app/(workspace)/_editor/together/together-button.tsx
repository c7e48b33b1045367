import { Radio } from "lucide-react";
import { Button, IconButton } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import type { Visitor } from "@/lib/client";
import type { EditorSession } from "@/lib/editor/session/session";
import { useEditorState } from "../../_data/use-sessions";
import { useOtherTypists, useSetLive } from "./use-set-live";

/** An icon, which gets its words once someone else is typing. While the item is live, it leads to the way out. */
export function TogetherButton({ session, visitors }: { session: EditorSession; visitors: Visitor[] }) {
  const { live } = useEditorState(session);
  const setLive = useSetLive(session);
  const isSuggested = useOtherTypists(visitors).length > 0;
  if (live) {
    const trigger = (
      <IconButton label="Writing together" className="bg-accent-soft max-sm:hidden">
        <Radio className="text-accent" />
      </IconButton>
    );
    return (
      <Menu trigger={trigger}>
        <TogetherItem session={session} />
      </Menu>
    );
  }
  return (
    <Button variant="quiet" className="px-2! max-sm:hidden" title="Write together" onClick={() => setLive(true)}>
      <Radio className={isSuggested ? "text-accent" : ""} />
      <span className={isSuggested ? "icons-only:sr-only text-accent max-xl:sr-only" : "sr-only"}>Write together</span>
    </Button>
  );
}

/** A narrow toolbar has no room for the button, so the item's menu has this too. */
export function TogetherItem({ session }: { session: EditorSession }) {
  const { live } = useEditorState(session);
  const setLive = useSetLive(session);
  return (
    <MenuItem onSelect={() => setLive(!live)}>
      <Radio /> {live ? "Stop writing together" : "Write together"}
    </MenuItem>
  );
}
