import { createToken, listTokens } from "@/lib/http/handlers/tokens";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listTokens, createToken);
