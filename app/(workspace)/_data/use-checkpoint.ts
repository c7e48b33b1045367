import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { EditorSession } from "@/lib/editor/session/session";

/** Returns a function that runs an action on the item's latest version, once that holds the live text on screen. */
export function useCheckpoint(session: EditorSession) {
  const toast = useToast();
  return (action: () => void) => {
    if (!session.getState().joined) return action();
    session.together.checkpoint().then(action, (error) => toast({ text: messageOf(error) }));
  };
}
