import { postMerge } from "@/lib/http/handlers/merge";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ POST: postMerge });
