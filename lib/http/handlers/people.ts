import * as people from "@/lib/access/people";
import * as handovers from "@/lib/content/sharing/handover";
import { onlyPage } from "@/lib/contract/page";
import { handle } from "../handle";

export const listPeople = handle("GET /people", async ({ database }) => onlyPage(await people.getPeople(database)));

export const changePerson = handle("PATCH /people/{id}", ({ database, caller, params, body }) =>
  people.changePerson(database, caller, params.id, body),
);

export const getHoldings = handle("GET /people/{id}/holdings", ({ database, caller, params }) =>
  handovers.getHoldings(database, caller, params.id),
);

export const handOver = handle("POST /people/{id}/handover", ({ database, caller, params, body }) =>
  handovers.handOver(database, caller, params.id, body),
);

export const listHandovers = handle("GET /handovers", async ({ database, caller }) =>
  onlyPage(await handovers.getHandovers(database, caller)),
);
