import { getItems } from "@/lib/http/handlers/read-items";
import { postItem } from "@/lib/http/handlers/write-items";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ GET: getItems, POST: postItem });
