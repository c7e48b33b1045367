import { locatePaths } from "@/lib/http/handlers/locations";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(locatePaths);
