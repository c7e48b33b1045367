import { search } from "@/lib/search/search";
import { handle } from "../handle";

export const searchItems = handle("GET /search", async ({ services, database, caller, query: { q, ...page } }) => {
  await services.indexer.catchUp();
  return search(database, caller.userId, q, page);
});
