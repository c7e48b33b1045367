"use client";

import { useSyncExternalStore } from "react";
import useSWRImmutable from "swr/immutable";
import { accountsApi } from "@/app/_account/accounts-api";
import { NewPasswordField } from "@/app/_account/new-password-field";
import { buttonStyle } from "@/app/_ui/button";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import { NotFoundError, type Person } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { enterWorkspace, Introduction, SessionGate } from "../account-page";

const withArticle = { admin: "an admin", editor: "an editor", viewer: "a viewer" };

function subscribeToFragment(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export default function JoinPage() {
  return (
    <SessionGate elsewhere={({ mode }) => (mode === "setup" ? "/setup" : undefined)}>
      {({ user }) => <LinkForm user={user} />}
    </SessionGate>
  );
}

function LinkForm({ user }: { user: Person | null }) {
  const secret = useSyncExternalStore(subscribeToFragment, () => location.hash.slice(1));
  const { data: link, error } = useSWRImmutable(["link", secret], () => accountsApi.inspectLink(secret), {
    shouldRetryOnError: (error) => !(error instanceof NotFoundError),
  });
  if (error) {
    return (
      <>
        <Introduction heading="This link did not work">
          {secret ? messageOf(error) : "Its ending, from the # on, is missing. Copy the whole link and try again."}
        </Introduction>
        <a href="/sign-in" className={buttonStyle()}>
          Go to sign-in
        </a>
      </>
    );
  }
  if (!link) return <Loading />;

  const invited = link.purpose === "invitation";
  async function redeem(value: (name: string) => string) {
    await accountsApi.redeemLink({ secret, name: invited ? value("name") : undefined, password: value("password") });
    enterWorkspace();
  }
  return (
    <>
      <Introduction heading={invited ? "Join the workspace" : "Choose a new password"}>
        {invited ? `You are invited as ${withArticle[link.role]}.` : "This signs you out of every other browser."}
      </Introduction>
      <Form onSubmit={redeem}>
        {user && user.email !== link.email && <Notice>Using this link signs {user.name} out of this browser.</Notice>}
        <FormField label="Email" name="email" type="email" autoComplete="username" readOnly value={link.email} />
        {invited && <FormField label="Name" name="name" autoComplete="name" hint="Shown beside your edits." />}
        <NewPasswordField />
        <SubmitButton>{invited ? "Join" : "Set password"}</SubmitButton>
      </Form>
    </>
  );
}
