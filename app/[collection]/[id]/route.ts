import { getItem } from "@/lib/http/handlers/read-items";
import { saveArticle, saveDocument, trashItem } from "@/lib/http/handlers/write-items";
import { collectionRoute } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = collectionRoute({
  documents: { GET: getItem, PUT: saveDocument, PATCH: saveDocument, DELETE: trashItem },
  articles: { GET: getItem, PATCH: saveArticle, DELETE: trashItem },
});
