import { Dialog } from "@/app/_ui/dialog";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import type { Person } from "@/lib/client";
import { client } from "../_data/client";
import { reloadPeople } from "./reload-people";

export function RenameDialog({ person, onClose }: { person: Person; onClose: () => void }) {
  async function rename(value: (name: string) => string) {
    await client.accounts.changePerson(person.id, { name: value("name") });
    await reloadPeople();
    onClose();
  }
  const description = `For ${person.email}. Versions that are already saved keep the name that they have.`;
  return (
    <Dialog title="Change name" description={description} onClose={onClose}>
      <Form onSubmit={rename}>
        <FormField label="Name" name="name" autoComplete="off" defaultValue={person.name} />
        <SubmitButton>Set name</SubmitButton>
      </Form>
    </Dialog>
  );
}
