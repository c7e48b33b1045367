import { postImport } from "@/lib/http/handlers/import";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ POST: postImport });
