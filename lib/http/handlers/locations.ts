import { locate } from "@/lib/content/reading/locate";
import { handle } from "../handle";

export const locatePaths = handle("POST /locate", async ({ database, caller, body }) => ({
  items: await locate(database, caller, body.paths),
}));
