import { getOpenApi } from "@/lib/http/handlers/openapi";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route({ GET: { open: getOpenApi } });
