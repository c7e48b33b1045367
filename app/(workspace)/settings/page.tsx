"use client";

import { buttonStyle } from "@/app/_ui/button";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useWorkspace } from "../_data/workspace-context";
import { TopBar } from "../_navigation/top-bar";
import { AccountSection } from "./account-section";
import { Section } from "./parts";
import { PeopleSection } from "./people-section";
import { PublicPagesSection } from "./public-pages-section";
import { TokensSection } from "./tokens-section";
import { WebhooksSection } from "./webhooks/webhooks-section";

export default function SettingsPage() {
  const { user } = useWorkspace().session;
  usePageTitle("Settings");
  return (
    <>
      <TopBar />
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-3xl px-5 pb-24 sm:px-10">
          <h1 className="font-semibold text-[28px] tracking-tight">Settings</h1>
          {user ? (
            <>
              <AccountSection user={user} />
              {user.role === "admin" && <PeopleSection user={user} />}
              <TokensSection />
              {user.role === "admin" && <PublicPagesSection />}
            </>
          ) : (
            <Section
              heading="There are no accounts yet"
              text="Only you, on this machine, can connect, with no password or token. Accounts let you work with others."
            >
              <a href="/setup" className={`${buttonStyle("primary")} justify-self-start`}>
                Create the first account
              </a>
            </Section>
          )}
          {(!user || user.role === "admin") && <WebhooksSection />}
        </div>
      </div>
    </>
  );
}
