import { useToast } from "@/app/_ui/toast";
import type { Visitor } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import type { EditorSession } from "@/lib/editor/session/session";
import { useWorkspace } from "../../_data/workspace-context";

export function useSetLive({ together }: EditorSession) {
  const toast = useToast();
  return (...request: Parameters<typeof together.setLive>) =>
    together.setLive(...request).catch((error) => {
      toast({ text: `Could not ${request[0] ? "start" : "stop"} writing together. ${messageOf(error)}` });
    });
}

/** Without accounts, any other tab may be another person. */
export function useOtherTypists(visitors: Visitor[]) {
  const { user } = useWorkspace().session;
  return visitors.filter(({ unsaved, user_id }) => unsaved && (!user || user_id !== user.id));
}
