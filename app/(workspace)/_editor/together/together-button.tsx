import { Radio, UsersRound } from "lucide-react";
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
      <IconButton label="Writing together">
        <Radio className="text-accent" />
      </IconButton>
    );
    return (
      <Menu trigger={trigger}>
        <StopItem session={session} />
      </Menu>
    );
  }
  return (
    <Button variant="quiet" className="px-2!" title="Write together" onClick={() => setLive(true)}>
      <UsersRound className={isSuggested ? "text-accent" : ""} />
      <span className={isSuggested ? "text-accent max-xl:sr-only" : "sr-only"}>Write together</span>
    </Button>
  );
}

export function StopItem({ session }: { session: EditorSession }) {
  const setLive = useSetLive(session);
  return (
    <MenuItem onSelect={() => setLive(false)}>
      <UsersRound /> Stop writing together
    </MenuItem>
  );
}
