"use client";

import { BookOpen, PenLine } from "lucide-react";
import { EmptyState } from "@/app/_ui/empty-state";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useWorkspace } from "./_data/workspace-context";
import { ItemRows } from "./_home/item-rows";
import { StartButtons } from "./_home/start-buttons";
import { useHome } from "./_home/use-home";
import { DraftList } from "./_items/draft-list";
import { TopBar } from "./_navigation/top-bar";

export default function HomePage() {
  const { canWrite } = useWorkspace();
  const { home, error, retry } = useHome();
  usePageTitle();
  return (
    <>
      <TopBar />
      <div className="flex min-h-0 flex-1 overflow-y-auto">
        {!home && !error ? null : home?.recent.length === 0 ? (
          <Welcome />
        ) : (
          <div className="mx-auto grid h-max w-full max-w-3xl grid-cols-1 gap-8 px-5 pt-2 pb-16 sm:px-10">
            <div>
              <h1 className="font-semibold text-[28px] tracking-tight">Home</h1>
              {canWrite && (
                <div className="mt-4 flex flex-wrap gap-2">
                  <StartButtons />
                </div>
              )}
            </div>
            <DraftList />
            <DraftList kind="suggestionDrafts" />
            {home ? (
              <>
                <ItemRows heading="Pinned" items={home.pinned} />
                <ItemRows heading="Recently changed" items={home.recent} />
                {home.pinned.length === 0 && <p className="text-muted text-xs">Pin a page to keep it here.</p>}
              </>
            ) : (
              <LoadingOrError error={error} retry={retry} />
            )}
          </div>
        )}
      </div>
    </>
  );
}

function Welcome() {
  const { canWrite } = useWorkspace();
  return (
    <div className="m-auto w-full max-w-md pb-12">
      {canWrite ? (
        <EmptyState
          icon={<PenLine />}
          heading="Write together. Lose nothing."
          text="Documents are your team's working pages, and articles are pieces to publish. When two people edit at once, Keepboth combines their changes and asks about the rest. To move in, drop a folder or a zip of Markdown on this page."
        >
          <StartButtons />
        </EmptyState>
      ) : (
        <EmptyState
          icon={<BookOpen />}
          heading="Nothing to read yet"
          text="Your team's documents and articles will appear here. You are a viewer: to write, ask an admin."
        />
      )}
      <DraftList className="px-6" />
      <DraftList kind="suggestionDrafts" className="px-6" />
    </div>
  );
}
