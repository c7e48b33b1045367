import { listLinks, resolveLinks } from "@/lib/http/handlers/links";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listLinks, resolveLinks);
