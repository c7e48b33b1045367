import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Avatar } from "@/app/_ui/avatar";
import { Button, IconButton } from "@/app/_ui/button";
import { Select } from "@/app/_ui/select";
import { Time } from "@/app/_ui/time";
import type { Person, Sharing } from "@/lib/client";
import type { Grant } from "@/lib/contract/sharing";
import { labelOf, personOptions, usePeople } from "../_data/use-people";

const grants = { view: "Can view", edit: "Can edit" };

interface Props extends Pick<Sharing, "owner" | "people" | "handovers"> {
  /** Without it, the list is only shown. */
  onChange?: (people: Sharing["people"]) => void;
}

export function SharedPeople({ owner, people, handovers: [handover], onChange }: Props) {
  const { data: everyone = [] } = usePeople();
  const accountOf = (id: string) => everyone.find((person) => person.id === id);
  const grant = (id: string, access: Grant) => people.map((each) => (each.id === id ? { ...each, access } : each));

  return (
    <div>
      <ul aria-label="People with access" className="grid grid-cols-1 gap-2">
        {owner && (
          <Row name={owner.name} account={accountOf(owner.id)}>
            Owner
          </Row>
        )}
        {people.map(({ id, name, access }) => {
          const account = accountOf(id);
          const isViewer = account?.role === "viewer";
          const who = account ? labelOf(account, everyone) : name;
          return (
            <Row key={id} name={name} account={account}>
              {onChange && !isViewer ? (
                <Select
                  label={`Access for ${who}`}
                  className="text-ink"
                  options={grants}
                  value={access}
                  onChange={(event) => onChange(grant(id, event.target.value as Grant))}
                />
              ) : (
                grants[isViewer ? "view" : access]
              )}
              {onChange && (
                <IconButton label={`Remove ${who}`} onClick={() => onChange(people.filter((each) => each.id !== id))}>
                  <X />
                </IconButton>
              )}
            </Row>
          );
        })}
      </ul>
      {handover && (
        <p className="mt-3 text-muted text-xs">
          {handover.by} handed it over from {handover.from} to {handover.to} <Time at={handover.handed_at} />.
        </p>
      )}
    </div>
  );
}

function Row({ name, account, children }: { name: string; account?: Person; children: ReactNode }) {
  return (
    <li className="flex min-h-9 flex-wrap items-center gap-x-2.5 gap-y-1">
      <Avatar name={name} />
      <div className="min-w-0 flex-1 basis-40">
        <p className="truncate">{name}</p>
        <p className="wrap-anywhere text-muted text-xs">
          {account?.email}
          {account?.active === false && " · Deactivated"}
        </p>
      </div>
      <span className="ml-auto flex items-center gap-1 text-[13px] text-muted">{children}</span>
    </li>
  );
}

interface PickerProps {
  candidates: Person[];
  chosen?: Person;
  onChoose: (person?: Person) => void;
  onAdd: () => void;
}

export function PersonPicker({ candidates, chosen, onChoose, onAdd }: PickerProps) {
  if (candidates.length === 0) return null;
  return (
    <div className="flex gap-2">
      <Select
        label="Person to add"
        className="min-w-0 flex-1"
        options={{ "": "Choose a person…", ...personOptions(candidates) }}
        value={chosen?.id ?? ""}
        onChange={(event) => onChoose(candidates.find(({ id }) => id === event.target.value))}
      />
      <Button disabled={!chosen} onClick={onAdd}>
        Add
      </Button>
    </div>
  );
}
