import { editParts } from "@/lib/http/handlers/parts";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(editParts);
