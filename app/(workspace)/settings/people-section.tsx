import { FolderInput, Mail } from "lucide-react";
import { useState } from "react";
import useSWR from "swr";
import { Button } from "@/app/_ui/button";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { plural } from "@/app/_ui/plural";
import { Select } from "@/app/_ui/select";
import type { Person, Role } from "@/lib/client";
import type { InvitationRequest } from "@/lib/contract/accounts";
import { client } from "../_data/client";
import { labelOf, usePeople } from "../_data/use-people";
import { dayOf, inlineFormStyle, Row, Rows, roleNames, type Secret, SecretDialog, Section, useChange } from "./parts";
import { PersonRow } from "./person-row";
import { reloadPeople } from "./reload-people";

const purposes = { invitation: "Invitation", "password-reset": "Password reset" };

export function PeopleSection({ user }: { user: Person }) {
  const people = usePeople();
  const links = useSWR("/links", () => client.accounts.links());
  const handovers = useSWR("/handovers", () => client.accounts.handovers());
  const change = useChange(reloadPeople);
  const [secret, setSecret] = useState<Secret>();

  async function createLink(request: InvitationRequest) {
    const { url, email, purpose, expires_at } = await client.accounts.createLink(request);
    const advice = `Send it to ${email} yourself. It works once, until ${dayOf(expires_at)}.`;
    setSecret({ label: `${purposes[purpose]} link`, value: url, advice });
    await links.mutate();
  }
  const invite = (value: (name: string) => string) =>
    createLink({ purpose: "invitation", email: value("email"), role: value("role") as Role });

  return (
    <Section heading="People" text="Viewers read, editors write, and admins also manage people.">
      <Rows label="Accounts" error={people.error}>
        {people.data?.map((person, _, everyone) => (
          <PersonRow
            key={person.id}
            person={person}
            user={user}
            label={labelOf(person, everyone)}
            onReactivate={() =>
              change(client.accounts.changePerson(person.id, { active: true }), `${person.name} can sign in again.`)
            }
            onReset={() => change(createLink({ purpose: "password-reset", email: person.email }))}
          />
        ))}
      </Rows>
      <Rows label="Unused links" error={links.error}>
        {links.data?.map(({ id, email, purpose, role, expires_at }) => (
          <Row
            key={id}
            icon={<Mail />}
            name={email}
            detail={`${purposes[purpose]} · ${roleNames[role]} · Expires ${dayOf(expires_at)}`}
          >
            <Button
              variant="quiet"
              onClick={() => change(client.accounts.revokeLink(id), "That link no longer works.")}
            >
              Revoke
            </Button>
          </Row>
        ))}
      </Rows>
      <Form resets className={inlineFormStyle} onSubmit={invite}>
        <FormField
          label="Email to invite"
          name="email"
          type="email"
          autoComplete="off"
          placeholder="name@example.com"
          className="flex-1 basis-64"
        />
        <Select label="Invite as" name="role" options={roleNames} defaultValue="editor" className="h-9.5" />
        <SubmitButton variant="secondary">Create invitation</SubmitButton>
      </Form>
      <Rows label="Handovers" error={handovers.error}>
        {handovers.data?.map(({ from, to, by, handed_at, items }) => (
          <Row
            key={handed_at}
            icon={<FolderInput />}
            name={`${plural(items, "item")} from ${from} to ${to}`}
            detail={`Handed over by ${by} · ${dayOf(handed_at)}`}
          />
        ))}
      </Rows>
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </Section>
  );
}
