"use client";

import { FileText, Newspaper, PenLine } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { DraftList } from "./_shell/draft-list";
import { TopBar } from "./_shell/top-bar";
import { useCreateItem } from "./_shell/use-create-item";

export default function WelcomePage() {
  const { create, creating } = useCreateItem();
  return (
    <>
      <TopBar />
      <div className="flex min-h-0 flex-1 overflow-y-auto">
        <div className="m-auto w-full max-w-md pb-12">
          <EmptyState
            icon={<PenLine />}
            heading="Write together. Lose nothing."
            text="Documents are your team's working pages, and articles are pieces to publish. When two people edit at once, Keepboth combines their changes and asks about the rest."
          >
            <Button variant="primary" disabled={creating} onClick={() => create("documents")}>
              <FileText /> Start a document
            </Button>
            <Button disabled={creating} onClick={() => create("articles")}>
              <Newspaper /> Start an article
            </Button>
          </EmptyState>
          <DraftList />
        </div>
      </div>
    </>
  );
}
