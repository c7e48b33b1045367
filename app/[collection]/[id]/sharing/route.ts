import { getSharing, shareItem } from "@/lib/http/handlers/sharing";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(getSharing, shareItem);
