import { searchFollower } from "@/lib/search/follower";
import { search } from "@/lib/search/search";
import { handle } from "../handle";

export const searchItems = handle("GET /search", async ({ services, database, caller, query }) => {
  await services.followers.catchUp(searchFollower);
  return search(database, caller.userId, query);
});
