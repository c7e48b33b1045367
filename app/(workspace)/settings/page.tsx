"use client";

import { Users } from "lucide-react";
import { buttonStyle } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useWorkspace } from "../_data/workspace-context";
import { TopBar } from "../_navigation/top-bar";
import { AccountSection } from "./account-section";
import { PeopleSection } from "./people-section";
import { PublicPagesSection } from "./public-pages-section";
import { TokensSection } from "./tokens-section";

export default function SettingsPage() {
  const { user } = useWorkspace().session;
  usePageTitle("Settings");
  return (
    <>
      <TopBar />
      {user ? (
        <div className="min-h-0 flex-1 overflow-y-auto">
          <div className="mx-auto max-w-3xl px-5 pb-24 sm:px-10">
            <h1 className="font-semibold text-[28px] tracking-tight">Settings</h1>
            <AccountSection user={user} />
            {user.role === "admin" && <PeopleSection user={user} />}
            <TokensSection />
            {user.role === "admin" && <PublicPagesSection />}
          </div>
        </div>
      ) : (
        <EmptyState
          icon={<Users />}
          heading="There are no accounts yet"
          text="Only you, on this machine, can connect, with no password or token. Accounts let you work with others."
        >
          <a href="/setup" className={buttonStyle("primary")}>
            Create the first account
          </a>
        </EmptyState>
      )}
    </>
  );
}
