import { downloadAll } from "@/lib/http/handlers/export";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(downloadAll);
