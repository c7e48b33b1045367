"use client";

import { CloudOff } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { mutate } from "swr";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading } from "@/app/_ui/on-demand";
import { messageOf } from "@/lib/client/error-message";
import { DraftStore } from "@/lib/editor/browser/draft-store";
import { LiveFeed } from "@/lib/editor/browser/live-feed";
import { thisTab } from "@/lib/editor/browser/tab";
import { watchTyping } from "@/lib/editor/browser/typing";
import { client } from "../_data/client";
import { accountOf, sessionKey, useAccount } from "../_data/use-account";
import { type Workspace, WorkspaceContext } from "../_data/workspace-context";
import { ExportWarning } from "../_transfer/export-warning";
import { SavesFromBeforeReload } from "./saves-from-before-reload";

export function WorkspaceProvider({ children }: { children: ReactNode }) {
  const { session, signedOut, error, retry } = useAccount();
  if (session) {
    return (
      <AccountWorkspace session={session} signedOut={signedOut}>
        {children}
      </AccountWorkspace>
    );
  }
  return (
    <main className="flex h-dvh">
      {error ? (
        <EmptyState icon={<CloudOff />} heading="The workspace did not open" text={messageOf(error)}>
          <Button onClick={retry}>Try again</Button>
        </EmptyState>
      ) : (
        <Loading />
      )}
    </main>
  );
}

function AccountWorkspace({
  session,
  signedOut,
  children,
}: Pick<Workspace, "session" | "signedOut"> & { children: ReactNode }) {
  const [tools] = useState(() => {
    const account = `${session.workspace}/${accountOf(session)}`;
    const [drafts, suggestionDrafts] = [new DraftStore(account), new DraftStore(`${account}/suggestions`)];
    // Whoever wrote in local mode was the admin. The editor is where failing storage is reported.
    if (session.user?.role === "admin") {
      drafts.takeOver(`${session.workspace}/local`).catch(() => {});
      suggestionDrafts.takeOver(`${session.workspace}/local/suggestions`).catch(() => {});
    }
    return { drafts, suggestionDrafts, live: new LiveFeed(client, account) };
  });
  useEffect(() => {
    // Claimed now, before the tab can be duplicated.
    thisTab();
    return tools.live.start();
  }, [tools]);
  useEffect(watchTyping, []);
  // A change of role ends the stream.
  useEffect(
    () => tools.live.subscribe((event) => event.kind === "connection" && event.connected && mutate(sessionKey)),
    [tools],
  );
  const workspace = useMemo(
    () => ({ session, signedOut, canWrite: session.user?.role !== "viewer", ...tools }),
    [session, signedOut, tools],
  );
  return (
    <WorkspaceContext value={workspace}>
      {children}
      <SavesFromBeforeReload />
      <ExportWarning />
    </WorkspaceContext>
  );
}
