import type { Author } from "./documents";
import { all, clone, copy, isFaithful, type Kind, type Part } from "./model";

const CHILD: Partial<Record<Kind, Kind>> = { list: "item", table: "row", code: "line" };

function canHold(parent: Part, child: Part): boolean {
  const isSection = parent.kind === "section" || parent.kind === "document";
  if (child.kind === "section") return isSection && parent.mark.length < child.mark.length;
  if (child.kind === "row") return parent.kind === "table" && parent.words.length === child.words.length;
  if (child.kind === "item" || child.kind === "line") return CHILD[parent.kind] === child.kind;
  return isSection || (parent.kind === "item" && child.kind === "list");
}

function put(child: Part, parent: Part, { random }: Author): void {
  const blocks = parent.children.filter(({ kind }) => kind !== "section").length;
  const [from, to] = child.kind === "section" ? [blocks, parent.children.length] : [0, blocks];
  // People add at the end more often than anywhere else.
  parent.children.splice(random(3) ? from + random(to - from + 1) : to, 0, child);
}

function editText(node: Part, author: Author): void {
  if (node.kind === "item" && node.mark && author.random(2)) {
    node.mark = node.mark === "[ ] " ? "[x] " : "[ ] ";
    return;
  }
  const index = author.random(node.words.length || 1);
  const added = author.word();
  // To replace the only word of an entry is to delete it and insert another.
  const mayReplace = node.words.length > 1 || node.kind === "section";
  const word = node.words[index]?.replace(/\p{L}+/u, (old) =>
    author.random(2) || !mayReplace ? `${old} ${added}` : /^\p{Lu}/u.test(old) ? `X${added}` : added,
  );
  if (word && node.kind !== "other") node.words[index] = word;
}

/** What a part is a copy of. In a section copied under a new heading, that holds only while the old section does. */
interface Original {
  id: number;
  under: number;
}

function change(root: Part, author: Author, originals: Map<Part, Original>): void {
  const nodes = all(root);
  const node = author.pick(nodes.slice(1)) ?? root;
  const parent = nodes.find(({ children }) => children.includes(node)) ?? root;
  const homes = nodes.filter((each) => canHold(each, node) && !all(node).includes(each));
  const home = author.random(2) ? parent : (author.pick(homes) ?? parent);
  const remove = () => {
    parent.children = parent.children.filter((child) => child !== node);
  };
  const action =
    node === root ? "insert" : author.pick(["insert", "insert", "delete", "move", "copy", "edit", "edit", "edit"]);
  if (action === "edit") editText(node, author);
  if (action === "delete" || action === "move") remove();
  if (action === "move") put(node, home, author);
  if (action === "copy") {
    const twin = copy(node);
    const renamed = twin.kind === "section" && author.random(4) > 0;
    if (renamed) twin.words = [`X${author.word()}`];
    for (const [index, each] of all(twin).entries())
      originals.set(each, { id: all(node)[index]?.id ?? 0, under: renamed ? node.id : root.id });
    put(twin, home, author);
  }
  if (action === "insert") {
    const target =
      node.kind === "item" && !author.random(3)
        ? (node.children[0] ?? node)
        : node.kind === "section" && author.random(2)
          ? node
          : parent;
    const kind =
      CHILD[target.kind] ??
      (target.kind === "item" ? "list" : node.kind === "section" && author.random(2) ? "section" : undefined);
    put(kind ? author.make(kind, target, 2) : author.block(target), target, author);
  }
  // A list without items cannot be written.
  for (const each of nodes)
    each.children = each.children.filter(({ kind, children }) => kind !== "list" || children.length);
}

/** The document after one to three inserts, deletes, moves, copies and edits. */
export function edited(base: Part, author: Author): Part {
  for (;;) {
    const root = clone(base);
    const originals = new Map<Part, Original>();
    author.times(1, 3, () => change(root, author, originals));
    // Copying a part and deleting the original is moving it.
    const has = (tree: Part, id: number) => all(tree).some((node) => node.id === id);
    for (const [twin, { id, under }] of originals)
      if (has(base, id) && !has(root, id) && has(root, under)) twin.id = id;
    if (isFaithful(root)) return root;
  }
}
