import { getPublicPage } from "@/lib/http/handlers/public-page";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route({ GET: { open: getPublicPage } });
