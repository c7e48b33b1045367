import { useState } from "react";
import useSWR from "swr";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import { plural } from "@/app/_ui/plural";
import { Select } from "@/app/_ui/select";
import { useToast } from "@/app/_ui/toast";
import { canManageItems } from "@/lib/access/policy";
import type { Person } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import type { PersonRequest } from "@/lib/contract/accounts";
import type { HandoverRequest, Holdings } from "@/lib/contract/handovers";
import { client } from "../_data/client";
import { personOptions, usePeople } from "../_data/use-people";
import { reloadPeople } from "./reload-people";

const roleEffects = {
  admin: ["an admin", "Admins write, manage people and can delete forever."],
  editor: ["an editor", "Editors write, but do not manage people."],
  viewer: ["a viewer", "Viewers read, and change nothing."],
};

/** Without a role or `active`, only the person's items change hands. */
function wordingOf({ name, email }: Person, { role, active }: PersonRequest, isUser: boolean) {
  if (active === false) {
    const description = `${email} will be signed out, and their tokens revoked for good. Their history stays.`;
    return { title: `Deactivate ${name}?`, description, verb: "Deactivate", done: `${name} can no longer sign in.` };
  }
  if (!role) {
    const description = `${email} can no longer manage what they own.`;
    return { title: `Hand over ${name}’s items?`, description, verb: "Hand over", done: "" };
  }
  const [withArticle, effect] = roleEffects[role];
  return {
    title: `Make ${isUser ? "yourself" : name} ${withArticle}?`,
    description: `${effect} ${isUser ? "Only another admin can change this back." : `This applies to ${email} at once.`}`,
    verb: `Make ${role}`,
    done: `${name} now has the role ${role}.`,
  };
}

interface Props {
  person: Person;
  change: PersonRequest;
  user: Person;
  onClose: () => void;
}

/** Confirms a change to what someone may do, and sees that their items are not left without a manager unnoticed. */
export function PersonDialog({ person, change, user, onClose }: Props) {
  const toast = useToast();
  const isUser = person.id === user.id;
  const leavesItems = !canManageItems({ ...person, ...change });
  const holdings = useSWR(leavesItems && ["holdings", person.id], () => client.accounts.holdings(person.id));
  const [handover, setHandover] = useState<HandoverRequest>({ to: "" });
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const { title, description, verb, done } = wordingOf(person, change, isUser);

  async function confirm() {
    setBusy(true);
    try {
      if (done) await client.accounts.changePerson(person.id, change);
      const record = handover.to && (await client.accounts.handOver(person.id, handover));
      toast({ text: record ? `${done} ${record.to} took over ${plural(record.items, "item")}.`.trim() : done });
      onClose();
    } catch (error) {
      setFailure(messageOf(error));
    }
    setBusy(false);
    await reloadPeople();
  }

  const isReady = !holdings.isValidating && (done || handover.to);
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant={change.active === false ? "danger" : "primary"} disabled={busy || !isReady} onClick={confirm}>
        {verb}
      </Button>
    </>
  );
  const problem = failure ?? (holdings.error && `What they own did not load. ${messageOf(holdings.error)}`);
  return (
    <Dialog interrupts title={title} description={description} footer={footer} onClose={onClose}>
      {(leavesItems || problem) && (
        <div className="grid grid-cols-1 gap-3">
          {problem && <Notice tone="danger">{problem}</Notice>}
          {holdings.isLoading && <Loading />}
          {holdings.data && (
            <HandoverFields {...{ person, isUser, handover }} holdings={holdings.data} onChange={setHandover} />
          )}
        </div>
      )}
    </Dialog>
  );
}

interface FieldsProps {
  person: Person;
  isUser: boolean;
  holdings: Holdings;
  handover: HandoverRequest;
  onChange: (handover: HandoverRequest) => void;
}

function HandoverFields({ person, isUser, holdings: { team, shared, personal }, handover, onChange }: FieldsProps) {
  const { data: everyone = [] } = usePeople();
  const owned = [
    team && plural(team, "team item"),
    shared && `${plural(shared, "private item")} shared with others`,
    personal && `${plural(personal, "private item")} that nobody else can read`,
  ].filter((part) => part !== 0);
  if (owned.length === 0) return <p className="text-muted">{isUser ? "You own" : `${person.name} owns`} no items.</p>;
  const heirs = everyone.filter((other) => other.id !== person.id && canManageItems(other));
  const unmanaged = handover.to ? (handover.personal ? 0 : personal) : shared + personal;
  return (
    <>
      <p>
        {isUser ? "You own" : `${person.name} owns`} {new Intl.ListFormat("en-GB").format(owned)}.
      </p>
      {!isUser && (
        <Select
          label="Hand over to"
          options={{ "": "Choose a new owner…", ...personOptions(heirs) }}
          value={handover.to}
          onChange={({ target }) => onChange({ ...handover, to: target.value })}
        />
      )}
      {handover.to && personal > 0 && (
        <label className="flex min-h-8 cursor-pointer items-center gap-2.5">
          <input
            type="checkbox"
            className="size-4 shrink-0 accent-accent"
            checked={handover.personal ?? false}
            onChange={({ target }) => onChange({ ...handover, personal: target.checked })}
          />
          Also hand over what nobody else can read
        </label>
      )}
      {unmanaged > 0 && (
        <Notice tone="warning">
          Nobody will be able to share or erase {plural(unmanaged, "private item")}. An admin can hand{" "}
          {unmanaged === 1 ? "it" : "them"} over later.
        </Notice>
      )}
      {handover.to && <p className="text-muted text-xs">The handover is recorded here and in each item’s sharing.</p>}
    </>
  );
}
