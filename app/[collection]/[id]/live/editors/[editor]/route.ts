import { endEditor } from "@/lib/http/handlers/live";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(endEditor);
