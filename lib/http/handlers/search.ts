import { searchQuery } from "@/lib/contract/search";
import { search } from "@/lib/search/search";
import { type Handler, queryOf } from "../exchange";
import { json } from "../reply";

export const getSearch: Handler = async (exchange) => {
  const { runtime, caller } = exchange;
  const { q, ...page } = queryOf(exchange, searchQuery);
  await runtime.indexer.catchUp();
  return json(await search(runtime.database, caller.userId, q, page));
};
