import { getItemExport } from "@/lib/http/handlers/export";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({ GET: getItemExport });
