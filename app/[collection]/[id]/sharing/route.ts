import { getSharing, putSharing } from "@/lib/http/handlers/sharing";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ GET: getSharing, PUT: putSharing });
