import { callMcp } from "@/lib/http/handlers/mcp";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(callMcp);
