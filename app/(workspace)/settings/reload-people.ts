import { mutate } from "swr";
import { sessionKey } from "../_data/use-account";

/** Everything on this page that a change to a person can alter. */
export const reloadPeople = () =>
  Promise.all(["/people", "/links", "/handovers", sessionKey].map((key) => mutate(key)));
