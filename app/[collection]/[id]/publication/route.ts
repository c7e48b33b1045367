import { deletePublication, getPublication, putPublication } from "@/lib/http/handlers/publication";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({
  articles: { GET: getPublication, PUT: putPublication, DELETE: deletePublication },
});
