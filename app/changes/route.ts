import { listChanges } from "@/lib/http/handlers/changes";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listChanges);
