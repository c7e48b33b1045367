import { useEffect, useState } from "react";
import useSWR from "swr";
import { accountsApi, signInPath } from "@/app/_account/accounts-api";
import type { Session } from "@/lib/client";
import { leavePage } from "@/lib/editor/browser/leave-page";
import { guard } from "./client";

export const sessionKey = "session";

export const accountOf = ({ user }: Session) => user?.id ?? "local";

export const identityOf = (session: Session) => ({
  workspace: session.workspace as string,
  account: accountOf(session),
});

const isSameAccount = (a: Session, b: Session) => accountOf(a) === accountOf(b);

/**
 * The account that this page was opened for. If its session lapses or another workspace takes the address, the page
 * stays, unsaved text and all. If it signs out or someone else signs in, in any tab, the page is left.
 */
export function useAccount() {
  const { data: latest, error, mutate } = useSWR(sessionKey, () => accountsApi.session());
  const [session, setSession] = useState<Session>();
  const [leaving, setLeaving] = useState(false);

  useEffect(() => {
    if (!latest || leaving) return;
    if (!latest.workspace) {
      if (!session) location.replace(latest.mode === "setup" ? "/setup" : signInPath());
    } else if (session && session.workspace !== latest.workspace) return;
    else if (session && !isSameAccount(session, latest)) {
      setLeaving(true);
      void leavePage();
    } else {
      guard.openedFor = identityOf(latest);
      setSession(latest);
    }
  }, [latest, session, leaving]);

  useEffect(
    () =>
      guard.subscribe(async ({ kind }) => {
        if (kind !== "signed-out") {
          const current = await mutate();
          return current && accountOf(current) === guard.openedFor?.account && guard.settleActions(true);
        }
        setLeaving(true);
        void leavePage("/sign-in");
      }),
    [mutate],
  );

  return { session: leaving ? undefined : session, signedOut: !latest?.workspace, error, retry: () => mutate() };
}
