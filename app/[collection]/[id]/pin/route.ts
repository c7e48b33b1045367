import { pinItem, unpinItem } from "@/lib/http/handlers/pins";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(pinItem, unpinItem);
