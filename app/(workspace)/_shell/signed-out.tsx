import { useEffect, useRef, useState } from "react";
import { mutate } from "swr";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { onDemand } from "@/app/_ui/on-demand";
import { leavePage } from "@/lib/editor/browser/leave-page";
import { isTyping } from "@/lib/editor/browser/typing";
import { guard } from "../_data/client";
import { useWorkspace } from "../_data/workspace-context";

const SignInDialog = onDemand(async () => (await import("./sign-in-dialog")).SignInDialog);

/** A lapsed session is only a notice until a write needs it, so that no dialog swallows someone's typing. */
export function SignedOut() {
  const { signedOut, session, live } = useWorkspace();
  const [asking, setAsking] = useState(false);
  const [isReplaced, setReplaced] = useState(false);

  useEffect(() => {
    const refused = new Set<string>();
    return guard.subscribe((event) => {
      if (event.kind === "workspace") setReplaced(!event.isPresent);
      if (event.kind !== "refused" || !event.write || refused.has(event.write)) return;
      refused.add(event.write);
      if (!isTyping()) setAsking(true);
    });
  }, []);

  const wasSignedOut = useRef(false);
  useEffect(() => {
    if (wasSignedOut.current && !signedOut) {
      setAsking(false);
      guard.settleActions(true);
      live.catchUp();
      void mutate(() => true);
    }
    wasSignedOut.current = signedOut;
  }, [signedOut, live]);

  function giveUp() {
    setAsking(false);
    guard.settleActions(false);
  }

  if (!signedOut && !isReplaced) return null;
  return (
    <div className="mx-auto w-full max-w-3xl px-3 pb-3 sm:px-10">
      {isReplaced ? (
        <Notice
          tone="danger"
          className="shadow-float"
          actions={<Button onClick={() => leavePage("/")}>Open it</Button>}
        >
          Another workspace now answers at this address, so this tab reads and saves nothing. Unsaved text stays in this
          browser until its own workspace is back.
        </Notice>
      ) : (
        <Notice
          tone="danger"
          className="shadow-float"
          actions={<Button onClick={() => setAsking(true)}>Sign in</Button>}
        >
          You are signed out. What you type stays in this browser until you sign in again.
        </Notice>
      )}
      {asking && <SignInDialog email={session.user?.email} onClose={giveUp} />}
    </div>
  );
}
