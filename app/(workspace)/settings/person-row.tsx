import { Ellipsis, FolderInput, KeyRound, Pencil, UserCheck, UserX } from "lucide-react";
import { useState } from "react";
import { Avatar } from "@/app/_ui/avatar";
import { IconButton } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { Select } from "@/app/_ui/select";
import { canManageItems } from "@/lib/access/policy";
import type { Person, Role } from "@/lib/client";
import type { PersonRequest } from "@/lib/contract/accounts";
import { Row, roleNames } from "./parts";
import { PersonDialog } from "./person-dialog";
import { RenameDialog } from "./rename-dialog";

interface Props {
  person: Person;
  user: Person;
  label: string;
  onReactivate: () => void;
  onReset: () => void;
}

export function PersonRow({ person, user, label, onReactivate, onReset }: Props) {
  const { name, email, role, active } = person;
  const [asked, ask] = useState<PersonRequest | "rename">();
  const close = () => ask(undefined);
  const isUser = person.id === user.id;
  const more = (
    <IconButton label={`More for ${label}`} className={isUser ? "invisible" : ""}>
      <Ellipsis />
    </IconButton>
  );
  return (
    <Row icon={<Avatar name={name} />} name={isUser ? `${name} (you)` : name} detail={email}>
      {active ? (
        <Select
          label={`Role of ${label}`}
          options={roleNames}
          value={role}
          onChange={({ target }) => ask({ role: target.value as Role })}
        />
      ) : (
        <span className="px-2 text-[13px] text-muted">Deactivated</span>
      )}
      <Menu trigger={more}>
        <MenuItem onSelect={() => ask("rename")}>
          <Pencil /> Change name
        </MenuItem>
        {active && (
          <MenuItem onSelect={onReset}>
            <KeyRound /> Create password reset link
          </MenuItem>
        )}
        {!canManageItems(person) && (
          <MenuItem onSelect={() => ask({})}>
            <FolderInput /> Hand over items
          </MenuItem>
        )}
        {active ? (
          <MenuItem onSelect={() => ask({ active: false })}>
            <UserX /> Deactivate
          </MenuItem>
        ) : (
          <MenuItem onSelect={onReactivate}>
            <UserCheck /> Reactivate
          </MenuItem>
        )}
      </Menu>
      {asked === "rename" ? (
        <RenameDialog person={person} onClose={close} />
      ) : (
        asked && <PersonDialog person={person} change={asked} user={user} onClose={close} />
      )}
    </Row>
  );
}
