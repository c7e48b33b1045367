import { getVersions } from "@/lib/http/handlers/versions";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ GET: getVersions });
