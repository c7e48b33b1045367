import { listPins } from "@/lib/http/handlers/pins";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listPins);
