import { eraseItem } from "@/lib/http/handlers/items";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(eraseItem);
