"use client";

import { useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useWorkspace } from "../_data/workspace-context";
import { TopBar } from "../_navigation/top-bar";
import { Entries } from "./entries";
import { OpenSuggestions } from "./open-suggestions";

const lists = ["All", "Unread", "Open suggestions"] as const;

/** Going back from an entry returns to the list that it was in. */
let lastShown: (typeof lists)[number] = "All";

export default function InboxPage() {
  usePageTitle("Inbox");
  const { user } = useWorkspace().session;
  const [shown, setShown] = useState(user ? lastShown : "Open suggestions");
  useEffect(() => {
    lastShown = shown;
  }, [shown]);
  return (
    <>
      <TopBar />
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-3xl px-5 pb-24 sm:px-10 sm:pt-6">
          <h1 className="font-semibold text-[28px] tracking-tight sm:text-[32px]">Inbox</h1>
          <div className="mt-4 flex flex-wrap gap-x-1 gap-y-3">
            {user &&
              lists.map((list) => (
                <Button key={list} variant="quiet" aria-pressed={list === shown} onClick={() => setShown(list)}>
                  {list}
                </Button>
              ))}
            {shown === "Open suggestions" ? <OpenSuggestions /> : <Entries key={shown} unread={shown === "Unread"} />}
          </div>
        </div>
      </div>
    </>
  );
}
