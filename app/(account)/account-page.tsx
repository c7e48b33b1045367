import { type ReactNode, useEffect } from "react";
import useSWRImmutable from "swr/immutable";
import { accountsApi } from "@/app/_account/accounts-api";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { ApiError, type Session } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { announceAccount } from "@/lib/editor/browser/account-guard";

interface GateProps {
  /** Where this visitor belongs instead, if anywhere. */
  elsewhere: (session: Session) => string | undefined;
  /** For a visitor whom local mode turns away. */
  ifRefused?: ReactNode;
  children: (session: Session) => ReactNode;
}

export function SessionGate({ elsewhere, ifRefused, children }: GateProps) {
  const { data: session, error } = useSWRImmutable("visitor", () => accountsApi.session());
  const destination = session && elsewhere(session);
  useEffect(() => {
    if (destination) location.replace(destination);
  }, [destination]);
  if (session && !destination) return children(session);
  if (ifRefused && error instanceof ApiError && error.status === 403) return ifRefused;
  return error ? <Notice tone="danger">{messageOf(error)} Trying again…</Notice> : <Loading />;
}

export function Introduction({ heading, children }: { heading: string; children: ReactNode }) {
  usePageTitle(heading);
  return (
    <>
      <h1 className="font-semibold text-xl tracking-tight">{heading}</h1>
      <p className="wrap-anywhere mt-1.5 not-last:mb-6 text-muted leading-relaxed">{children}</p>
    </>
  );
}

export function enterWorkspace() {
  announceAccount("signed-in");
  location.replace("/");
}
