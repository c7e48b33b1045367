import { permittedHead } from "@/lib/content/permitted";
import { locate } from "@/lib/content/reading/locate";
import { type ItemRef, isCollection, parsePositiveInteger, pathOf } from "@/lib/contract/collections";
import { text } from "@/lib/contract/fields";
import { Refusal } from "@/lib/contract/refusal";
import { pathLimits } from "@/lib/paths";
import type { ToolContext } from "./tool";

export const pagePath = text
  .max(pathLimits.bytes)
  .describe("The page's path, as `search` or `list` gives it, such as `guides/Deploy.md`");

/** Paths start at the workspace's root, however an agent writes that. */
export const fromRoot = (path: string) => path.replace(/^\.?(\/|$)/, "");

const notFound = (cause: string) => new Refusal("not-found", `${cause} Find the page with \`search\` or \`list\`.`);

/** No path starts with a slash, so `/documents/12` is free to name an item by its id. */
function refIn(address: string): ItemRef | undefined {
  const [, collection, number] = /^(?:\/read)?\/(\w+)\/(\d+)$/.exec(address) ?? [];
  const id = parsePositiveInteger(number);
  return isCollection(collection) && id ? { collection, id } : undefined;
}

async function holderOf({ database, caller }: ToolContext, path: string): Promise<ItemRef> {
  const found = (await locate(database, caller, [path, `${path}.md`])).map((list) => ({
    here: list.filter(({ moved }) => !moved),
    gone: list.find(({ moved }) => moved),
  }));
  const here = found.find(({ here }) => here.length > 0)?.here ?? [];
  const items = here.filter((thing) => thing.kind === "item");
  const [only, ...others] = items;
  if (only && others.length === 0) return { collection: only.collection, id: only.id };
  if (only) {
    // A private page can share its path with the team's, and a guess could put private text in the team's.
    const choices = [];
    for (const { collection, id, title } of items) {
      const { visibility } = await permittedHead(database, caller, { collection, id }, "read");
      choices.push({ path: pathOf({ collection, id }), title, visibility });
    }
    throw new Refusal(
      "conflict",
      `Several pages have this path. Give one of these as \`path\`: ${JSON.stringify(choices)}`,
    );
  }
  if (here.length > 0) throw notFound("That is a file, and these tools take only Markdown pages.");
  const gone = found.find(({ gone }) => gone)?.gone;
  if (gone) throw new Refusal("not-found", `That has moved to ${JSON.stringify(gone.path)}. Use that path.`);
  throw notFound(`No page that you may read is at ${JSON.stringify(path)}.`);
}

/** The page that a tool's `path` names, without its body. */
export async function pageAt(context: ToolContext, path: string) {
  const ref = refIn(path) ?? (await holderOf(context, fromRoot(path)));
  const head = await permittedHead(context.database, context.caller, ref, "read");
  if (head.state !== "live") throw notFound("That page is in the trash, where a person can restore it.");
  return { ref, head };
}
