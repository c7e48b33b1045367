import { inspectInvitation } from "@/lib/http/handlers/invitations";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(inspectInvitation);
