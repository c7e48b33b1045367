import { getPublicPages } from "@/lib/http/handlers/publication";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route({ GET: getPublicPages });
