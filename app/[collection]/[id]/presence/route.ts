import { getPresence } from "@/lib/http/handlers/presence";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ GET: getPresence });
