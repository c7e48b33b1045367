import { getSuggestion } from "@/lib/http/handlers/suggestions";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(getSuggestion);
