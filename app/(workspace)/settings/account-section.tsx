import { useState } from "react";
import { accountsApi } from "@/app/_account/accounts-api";
import { NewPasswordField } from "@/app/_account/new-password-field";
import { Avatar } from "@/app/_ui/avatar";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import type { Person } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { announceAccount } from "@/lib/editor/browser/account-guard";
import { client } from "../_data/client";
import { useAllDraftRefs } from "../_data/use-draft-refs";
import { Row, Rows, roleNames, Section } from "./parts";
import { RenameDialog } from "./rename-dialog";

export function AccountSection({ user }: { user: Person }) {
  const toast = useToast();
  const drafts = useAllDraftRefs().length;
  const [changing, setChanging] = useState(false);
  const [renaming, setRenaming] = useState(false);
  const signOut = () =>
    accountsApi.signOut().then(
      () => announceAccount("signed-out"),
      (error) => toast({ text: `You are still signed in. ${messageOf(error)}` }),
    );
  async function changePassword(value: (name: string) => string) {
    const passwords = { current_password: value("current_password"), new_password: value("new_password") };
    await client.accounts.changePassword(passwords);
    announceAccount("signed-in");
    setChanging(false);
    toast({ text: "Your password is changed." });
  }

  const text =
    drafts > 0 && `This browser holds ${plural(drafts, "unsaved draft")} of yours, and keeps drafts when you sign out.`;
  return (
    <Section heading="Your account" text={text}>
      <Rows label="Signed in as">
        <Row icon={<Avatar name={user.name} />} name={user.name} detail={`${user.email} · ${roleNames[user.role]}`}>
          <Button variant="quiet" onClick={() => setRenaming(true)}>
            Change name
          </Button>
          <Button variant="quiet" onClick={() => setChanging(true)}>
            Change password
          </Button>
          <Button onClick={signOut}>Sign out</Button>
        </Row>
      </Rows>
      {renaming && <RenameDialog person={user} onClose={() => setRenaming(false)} />}
      {changing && (
        <Dialog
          title="Change your password"
          description="This signs you out of every other browser. Your tokens keep working."
          onClose={() => setChanging(false)}
        >
          <Form onSubmit={changePassword}>
            <input hidden readOnly autoComplete="username" value={user.email} />
            <FormField
              label="Current password"
              name="current_password"
              type="password"
              autoComplete="current-password"
            />
            <NewPasswordField label="New password" name="new_password" />
            <SubmitButton>Set password</SubmitButton>
          </Form>
        </Dialog>
      )}
    </Section>
  );
}
