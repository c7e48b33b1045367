"use client";

import { accountsApi } from "@/app/_account/accounts-api";
import { NewPasswordField } from "@/app/_account/new-password-field";
import { buttonStyle } from "@/app/_ui/button";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { enterWorkspace, Introduction, SessionGate } from "../account-page";

async function createAccount(value: (name: string) => string) {
  const account = { name: value("name"), email: value("email"), password: value("password") };
  await accountsApi.createFirstAccount({ ...account, code: value("code") });
  enterWorkspace();
}

export default function SetupPage() {
  return (
    <SessionGate elsewhere={({ mode }) => (mode === "team" ? "/" : undefined)} ifRefused={<FirstAccount needsCode />}>
      {({ mode, needs_code }) => <FirstAccount isLocal={mode === "local"} needsCode={needs_code} />}
    </SessionGate>
  );
}

function FirstAccount({ isLocal, needsCode }: { isLocal?: boolean; needsCode: boolean }) {
  return (
    <>
      <Introduction heading="Create the first account">
        It will be the admin, who invites everyone else.
        {isLocal &&
          " Your items stay. From then on people must sign in and programs need a token, and there is no way back."}
      </Introduction>
      <Form onSubmit={createAccount}>
        {needsCode && (
          <FormField
            label="Set-up code"
            name="code"
            autoComplete="one-time-code"
            hint="The server printed it in its log when it started."
          />
        )}
        <FormField label="Name" name="name" autoComplete="name" />
        <FormField label="Email" name="email" type="email" autoComplete="username" />
        <NewPasswordField />
        <SubmitButton>Create account</SubmitButton>
      </Form>
      {isLocal && (
        <a href="/" className={`mt-2 ${buttonStyle("quiet")}`}>
          Not now
        </a>
      )}
    </>
  );
}
