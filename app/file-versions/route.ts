import { listFileVersions } from "@/lib/http/handlers/files";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listFileVersions);
