import { restoreItem } from "@/lib/http/handlers/write-items";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ POST: restoreItem });
