import { getPeople } from "@/lib/http/handlers/people";
import { postFirstAccount } from "@/lib/http/handlers/session";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route({
  GET: getPeople,
  POST: { open: postFirstAccount, hearsRefused: true },
});
