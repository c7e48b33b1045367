import { listTree } from "@/lib/http/handlers/tree";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listTree);
