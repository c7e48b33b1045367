import useSWR from "swr";
import { client } from "./client";

export const usePeople = () => useSWR("/people", () => client.accounts.people());
