"use client";

import { BookOpen, FileText, Newspaper, PenLine } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { useWorkspace } from "./_data/workspace-context";
import { DraftList } from "./_items/draft-list";
import { useCreateItem } from "./_items/use-create-item";
import { TopBar } from "./_navigation/top-bar";

export default function WelcomePage() {
  const { create, creating } = useCreateItem();
  const { session, canWrite } = useWorkspace();
  const [isPrivate, setPrivate] = useState(false);
  const visibility = isPrivate ? "private" : undefined;
  return (
    <>
      <TopBar />
      <div className="flex min-h-0 flex-1 overflow-y-auto">
        <div className="m-auto w-full max-w-md pb-12">
          {canWrite ? (
            <EmptyState
              icon={<PenLine />}
              heading="Write together. Lose nothing."
              text="Documents are your team's working pages, and articles are pieces to publish. When two people edit at once, Keepboth combines their changes and asks about the rest."
            >
              <Button variant="primary" disabled={creating} onClick={() => create("documents", visibility)}>
                <FileText /> Start a document
              </Button>
              <Button disabled={creating} onClick={() => create("articles", visibility)}>
                <Newspaper /> Start an article
              </Button>
              {session.user && (
                <label className="mt-2 flex w-full cursor-pointer items-center justify-center gap-2 text-[13px] text-muted">
                  <input
                    type="checkbox"
                    className="accent-accent"
                    checked={isPrivate}
                    onChange={(event) => setPrivate(event.target.checked)}
                  />
                  Keep it private until I share it
                </label>
              )}
            </EmptyState>
          ) : (
            <EmptyState
              icon={<BookOpen />}
              heading="Choose something to read"
              text="The sidebar lists your team's documents and articles. You are a viewer: to write, ask an admin."
            />
          )}
          <DraftList className="px-6" />
        </div>
      </div>
    </>
  );
}
