import { listPublicPages } from "@/lib/http/handlers/publishing";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listPublicPages);
