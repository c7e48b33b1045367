import { getTree } from "@/lib/content/paths/tree";
import { permittedHead } from "@/lib/content/permitted";
import { locate } from "@/lib/content/reading/locate";
import { type ItemRef, isCollection, parsePositiveInteger, pathOf } from "@/lib/contract/collections";
import { text } from "@/lib/contract/fields";
import { Refusal } from "@/lib/contract/refusal";
import { treeQuery } from "@/lib/contract/tree";
import { pathLimits } from "@/lib/paths";
import type { ToolContext } from "./tool";

export const pagePath = text
  .max(pathLimits.bytes)
  .describe(
    "The page's path, as `search` or `list` gives it, such as `guides/Deploy.md`. Of a web address, the part like `/documents/12`",
  );

/** Paths start at the workspace's root, however an agent writes that. */
export const fromRoot = (path: string) => path.replace(/^\.?(\/|$)/, "");

const findIt = "Find the page with `search` or `list`.";

const notFound = (cause: string) => new Refusal("not-found", `${cause} ${findIt}`);

/** No path starts with a slash, so `/documents/12` is free to name an item by its id. */
function refIn(address: string): ItemRef | undefined {
  const [, collection, number] = /^(?:\/read)?\/(\w+)\/(\d+)$/.exec(address) ?? [];
  const id = parsePositiveInteger(number);
  return isCollection(collection) && id ? { collection, id } : undefined;
}

async function isFolder({ database, caller }: ToolContext, path: string) {
  const asked = treeQuery.safeParse({ folder: path.replace(/\/$/, ""), limit: "1" });
  return asked.success && (await getTree(database, caller, asked.data)).items.length > 0;
}

/** What to do about a path that no page has. */
async function adviceOnMissing(context: ToolContext, path: string) {
  // Ids start again in every workspace, and one has many names, so a web address is not simply followed.
  const linked = refIn(URL.parse(path)?.pathname ?? "");
  if (linked) return `That is a web address. If it is this workspace's, give "${pathOf(linked)}" as \`path\`.`;
  if (await isFolder(context, path)) return "That is a folder, and this tool takes one page. `list` shows its pages.";
  const advice = /\.md#/i.test(path) ? "Give what follows the # as `section`." : findIt;
  return `No page that you may read is at ${JSON.stringify(path)}. ${advice}`;
}

async function holderOf(context: ToolContext, path: string): Promise<ItemRef> {
  const { database, caller } = context;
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
  throw new Refusal("not-found", await adviceOnMissing(context, path));
}

/** The page that a tool's `path` names, without its body. */
export async function pageAt(context: ToolContext, path: string) {
  const ref = refIn(path) ?? (await holderOf(context, fromRoot(path)));
  const head = await permittedHead(context.database, context.caller, ref, "read");
  if (head.state !== "live") throw notFound("That page is in the trash, where a person can restore it.");
  return { ref, head };
}
