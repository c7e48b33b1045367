import { listInbox, markInbox } from "@/lib/http/handlers/inbox";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listInbox, markInbox);
