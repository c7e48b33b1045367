import { getFolder, moveFolder } from "@/lib/http/handlers/tree";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(getFolder, moveFolder);
