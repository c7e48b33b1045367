import type { Db } from "../dialect";
import { postgresSearch } from "../postgres/search";
import { sqliteSearch } from "../sqlite/search";
import type { SearchEngine } from "./engine";

export const engineOf = ({ dialect }: Db): SearchEngine => (dialect.name === "sqlite" ? sqliteSearch : postgresSearch);
