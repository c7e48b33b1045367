import { KeyRound } from "lucide-react";
import { useState } from "react";
import useSWR from "swr";
import { Button } from "@/app/_ui/button";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { Select } from "@/app/_ui/select";
import { client } from "../_data/client";
import { useWorkspace } from "../_data/workspace-context";
import { dayOf, inlineFormStyle, Row, Rows, type Secret, SecretDialog, Section, useChange } from "./parts";

const viewerScopes = { read: "Read only", suggest: "Suggest only" };
const scopes = { write: "Read and write", suggest: viewerScopes.suggest, read: viewerScopes.read };

const introduction = (
  <>
    A token lets a program act as you, until you revoke it. With “Suggest only” it reads, comments and suggests, and
    changes nothing by itself. The{" "}
    <a href="/reference" target="_blank" rel="noopener" className="text-accent underline underline-offset-2">
      API reference
    </a>{" "}
    lists every call.
  </>
);

export function TokensSection() {
  const { canWrite } = useWorkspace();
  const { data: tokens, error, mutate } = useSWR("/tokens", () => client.accounts.tokens());
  const change = useChange(mutate);
  const [secret, setSecret] = useState<Secret>();

  async function create(value: (name: string) => string) {
    const access = { read_only: value("scope") === "read", suggest_only: value("scope") === "suggest" };
    const { token } = await client.accounts.createToken({ name: value("name"), ...access });
    setSecret({ label: "New token", value: token, advice: "Send it in the header “Authorization: Bearer TOKEN”." });
    await mutate();
  }

  return (
    <Section heading="API tokens" text={introduction}>
      <Rows label="Tokens" error={error}>
        {tokens?.map(({ id, name, read_only, suggest_only, created_at }) => (
          <Row
            key={id}
            icon={<KeyRound />}
            name={name}
            detail={`${scopes[read_only ? "read" : suggest_only ? "suggest" : "write"]} · Created ${dayOf(created_at)}`}
          >
            <Button variant="quiet" onClick={() => change(client.accounts.revokeToken(id), `Revoked “${name}”.`)}>
              Revoke
            </Button>
          </Row>
        ))}
      </Rows>
      <Form resets className={inlineFormStyle} onSubmit={create}>
        <FormField
          label="Token name"
          name="name"
          autoComplete="off"
          placeholder="What it is for"
          className="flex-1 basis-64"
        />
        <Select label="Token access" name="scope" options={canWrite ? scopes : viewerScopes} className="h-9.5" />
        <SubmitButton variant="secondary">Create token</SubmitButton>
      </Form>
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </Section>
  );
}
