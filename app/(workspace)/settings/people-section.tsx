import { Ellipsis, KeyRound, Mail, UserCheck, UserX } from "lucide-react";
import { useState } from "react";
import useSWR, { mutate } from "swr";
import { Avatar } from "@/app/_ui/avatar";
import { Button, IconButton } from "@/app/_ui/button";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { Select } from "@/app/_ui/select";
import type { Person, Role } from "@/lib/client";
import type { LinkRequest, PersonRequest } from "@/lib/contract/accounts";
import { client } from "../_shell/client";
import { sessionKey } from "../_shell/use-account";
import { usePeople } from "../_shell/use-people";
import { dayOf, inlineFormStyle, Row, Rows, roleNames, type Secret, SecretDialog, Section, useChange } from "./parts";

const purposes = { invitation: "Invitation", "password-reset": "Password reset" };

export function PeopleSection({ user }: { user: Person }) {
  const people = usePeople();
  const links = useSWR("/links", () => client.accounts.links());
  const change = useChange(() => Promise.all([people.mutate(), links.mutate(), mutate(sessionKey)]));
  const [secret, setSecret] = useState<Secret>();

  async function createLink(request: LinkRequest) {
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
        {people.data?.map((person) => (
          <PersonRow
            key={person.id}
            person={person}
            isUser={person.id === user.id}
            onChange={(request, done) => change(client.accounts.changePerson(person.id, request), done)}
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
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </Section>
  );
}

interface RowProps {
  person: Person;
  isUser: boolean;
  onChange: (request: PersonRequest, done: string) => void;
  onReset: () => void;
}

function PersonRow({ person: { name, email, role, active }, isUser, onChange, onReset }: RowProps) {
  const more = (
    <IconButton label={`More for ${name}`} className={isUser ? "invisible" : ""}>
      <Ellipsis />
    </IconButton>
  );
  return (
    <Row icon={<Avatar name={name} />} name={isUser ? `${name} (you)` : name} detail={email}>
      {active ? (
        <Select
          label={`Role of ${name}`}
          options={roleNames}
          value={role}
          onChange={({ target: { value } }) => onChange({ role: value as Role }, `${name} now has the role ${value}.`)}
        />
      ) : (
        <span className="px-2 text-[13px] text-muted">Deactivated</span>
      )}
      <Menu trigger={more}>
        {active ? (
          <>
            <MenuItem onSelect={onReset}>
              <KeyRound /> Create password reset link
            </MenuItem>
            <MenuItem onSelect={() => onChange({ active: false }, `${name} can no longer sign in or use tokens.`)}>
              <UserX /> Deactivate
            </MenuItem>
          </>
        ) : (
          <MenuItem onSelect={() => onChange({ active: true }, `${name} can sign in again.`)}>
            <UserCheck /> Reactivate
          </MenuItem>
        )}
      </Menu>
    </Row>
  );
}
