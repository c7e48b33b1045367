import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Avatar } from "@/app/_ui/avatar";
import { Button, IconButton } from "@/app/_ui/button";
import { Select } from "@/app/_ui/select";
import type { Sharing } from "@/lib/client";
import type { Grant } from "@/lib/contract/sharing";
import { usePeople } from "../_shell/use-people";

const grants = { view: "Can view", edit: "Can edit" };

interface Props extends Pick<Sharing, "owner" | "people"> {
  /** Without it, the list is only shown. */
  onChange?: (people: Sharing["people"]) => void;
}

export function SharedPeople({ owner, people, onChange }: Props) {
  const { data: everyone = [] } = usePeople();
  const [chosen, setChosen] = useState("");
  const others = everyone.filter(({ id, active }) => active && ![owner, ...people].some((each) => each?.id === id));
  const candidate = others.find(({ id }) => id === chosen);
  const isViewer = (id: string) => everyone.some((person) => person.id === id && person.role === "viewer");
  const grant = (id: string, access: Grant) => people.map((each) => (each.id === id ? { ...each, access } : each));

  return (
    <div>
      <ul aria-label="People with access" className="grid grid-cols-1 gap-2">
        {owner && <Row name={owner.name}>Owner</Row>}
        {people.map(({ id, name, access }) => (
          <Row key={id} name={name}>
            {onChange && !isViewer(id) ? (
              <Select
                label={`Access for ${name}`}
                className="h-8 text-ink"
                options={grants}
                value={access}
                onChange={(event) => onChange(grant(id, event.target.value as Grant))}
              />
            ) : (
              grants[isViewer(id) ? "view" : access]
            )}
            {onChange && (
              <IconButton label={`Remove ${name}`} onClick={() => onChange(people.filter((each) => each.id !== id))}>
                <X />
              </IconButton>
            )}
          </Row>
        ))}
      </ul>
      {onChange && others.length > 0 && (
        <div className="mt-3 flex gap-2">
          <Select
            label="Person to add"
            className="h-8 min-w-0 flex-1"
            options={{
              "": "Choose a person…",
              ...Object.fromEntries(others.map(({ id, name, email }) => [id, `${name} (${email})`])),
            }}
            value={candidate?.id ?? ""}
            onChange={(event) => setChosen(event.target.value)}
          />
          <Button
            disabled={!candidate}
            onClick={() =>
              candidate && onChange([...people, { id: candidate.id, name: candidate.name, access: "view" }])
            }
          >
            Add
          </Button>
        </div>
      )}
    </div>
  );
}

function Row({ name, children }: { name: string; children: ReactNode }) {
  return (
    <li className="flex h-8 items-center gap-2.5">
      <Avatar name={name} />
      <span className="flex-1 truncate">{name}</span>
      <span className="flex items-center gap-1 text-[13px] text-muted">{children}</span>
    </li>
  );
}
