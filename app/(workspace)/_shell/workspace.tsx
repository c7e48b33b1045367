"use client";

import { CloudOff } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useMemo, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading } from "@/app/_ui/on-demand";
import { messageOf } from "@/app/_ui/toast";
import type { Session } from "@/lib/client";
import { DraftStore } from "@/lib/editor/browser/draft-store";
import { LiveFeed } from "@/lib/editor/browser/live-feed";
import { thisTab } from "@/lib/editor/browser/tab";
import { client } from "./client";

export interface Workspace {
  session: Session;
  drafts: DraftStore;
  live: LiveFeed;
}

const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export const useWorkspace = () => use(WorkspaceContext) as Workspace;

/** The session is read once. Were it to lapse on screen, it would take unsaved text with it. */
export function WorkspaceProvider({ children }: { children: ReactNode }) {
  const { data: session, error, mutate } = useSWRImmutable("session", () => client.accounts.session());
  if (session) {
    const account = `${session.workspace}/${session.user?.id ?? "local"}`;
    return (
      <AccountWorkspace key={account} account={account} session={session}>
        {children}
      </AccountWorkspace>
    );
  }
  return (
    <main className="flex h-dvh">
      {error ? (
        <EmptyState icon={<CloudOff />} heading="The workspace did not open" text={messageOf(error)}>
          <Button onClick={() => mutate()}>Try again</Button>
        </EmptyState>
      ) : (
        <Loading />
      )}
    </main>
  );
}

function AccountWorkspace({ account, session, children }: { account: string; session: Session; children: ReactNode }) {
  const [tools] = useState(() => ({ drafts: new DraftStore(account), live: new LiveFeed(client, account) }));
  useEffect(() => {
    // Claimed now, before the tab can be duplicated.
    thisTab();
    return tools.live.start();
  }, [tools]);
  const workspace = useMemo(() => ({ session, ...tools }), [session, tools]);
  return <WorkspaceContext value={workspace}>{children}</WorkspaceContext>;
}
