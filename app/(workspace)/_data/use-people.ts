import useSWR from "swr";
import type { Person } from "@/lib/client";
import { client } from "./client";

export const usePeople = () => useSWR("/people", () => client.accounts.people());

/** For a list to choose from. The address tells namesakes apart. */
export const personOptions = (people: Person[]) =>
  Object.fromEntries(people.map(({ id, name, email }) => [id, `${name} (${email})`]));

/** What to call someone in a control's label. */
export const labelOf = ({ id, name, email }: Person, everyone: Person[]) =>
  everyone.some((other) => other.name === name && other.id !== id) ? `${name} (${email})` : name;
