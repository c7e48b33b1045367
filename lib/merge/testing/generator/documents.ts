import { all, copy, isFaithful, type Kind, type Part, part, read } from "./model";

export type Random = (below: number) => number;

export function seeded(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b1);
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below;
  };
}

const SYLLABLES = "ba ce di fo gu ha ji ko lu ma ne pi ro su ta vi wo xa yu zo".split(" ");
const COMMON = "the a to of and for on with".split(" ");
const STATES = ["todo", "done", "Ann", "Bob"];
const STOCK = ["No blockers", "Back up", "Smoke test", "Nothing to report"];

/** Makes up text. In a look-alike document, entries follow one pattern and sections one template. */
export class Author {
  constructor(
    readonly random: Random,
    private readonly lookAlike: boolean,
  ) {}

  pick = <T>(items: T[]) => items[this.random(items.length || 1)] as T;
  times = <T>(least: number, most: number, make: () => T) =>
    Array.from({ length: least + this.random(most - least + 1) }, make);
  word = () => this.times(3, 4, () => this.pick(SYLLABLES)).join("");
  private name = () => this.word().replace(/./, (letter) => letter.toUpperCase());
  private phrase = (least: number, most: number) =>
    [this.name(), ...this.times(least - 1, most - 1, () => (this.random(4) ? this.word() : this.pick(COMMON)))].join(
      " ",
    );

  private entry(): string {
    if (!this.lookAlike) return this.phrase(1, 6);
    return this.random(4) ? this.pick([`Call ${this.name()}. Not done.`, `Check ${this.word()}`]) : this.pick(STOCK);
  }

  /** A new part for `parent`. */
  make(kind: Kind, parent: Part, depth = 0): Part {
    const fill = (node: Part, child: Kind, least: number, most: number) => {
      this.times(least, most, () => node.children.push(this.make(child, node, depth + 1)));
      return node;
    };
    const sibling = parent.children.find((child) => child.kind === kind);
    switch (kind) {
      case "section": {
        const heading = this.lookAlike && this.random(2) ? `Week ${this.random(900)}` : this.phrase(1, 3);
        if (sibling && this.lookAlike) return part(kind, heading, sibling.children.map(copy), sibling.mark);
        const section = part(kind, heading, [], sibling?.mark ?? `${parent.mark || "#"}#`);
        this.times(1, 3, () => section.children.push(this.block(section)));
        return section.mark.length < 3 && !this.random(3) ? fill(section, kind, 1, 2) : section;
      }
      case "list":
        return fill(part(kind, [], [], this.pick(["-", "-", "1."])), "item", 1, 4);
      case "item": {
        const item = part(kind, this.entry(), [], (sibling ? sibling.mark : this.random(2)) ? "[ ] " : "");
        return depth < 3 && !this.random(6) ? fill(item, "list", 1, 1) : item;
      }
      case "table":
        return fill(part(kind, this.lookAlike ? ["Task", "Owner", "State"] : this.times(2, 3, this.name)), "row", 1, 4);
      case "row":
        return part(
          kind,
          parent.words.map((_, column) => (column && this.lookAlike ? this.pick(STATES) : this.phrase(1, 2))),
        );
      case "code":
        return fill(part(kind, this.pick(["", "sh"])), "line", 2, 6);
      case "line":
        return part(
          kind,
          this.random(5) ? `${this.lookAlike ? "run" : this.word()} ${this.word()}` : this.pick(["", "done"]),
        );
      default:
        if (this.lookAlike && this.random(2)) return part(kind, `Paragraph ${this.random(900)} is a draft.`);
        return part(kind, this.times(1, 3, () => `${this.phrase(3, 12)}.`).join(" "));
    }
  }

  block(parent: Part): Part {
    const kinds: Kind[] = ["paragraph", "paragraph", "table", "code"];
    return this.make(
      this.pick(parent.children.at(-1)?.kind === "list" ? kinds : [...kinds, "list", "list", "list"]),
      parent,
    );
  }

  document(): Part {
    const root = part("document");
    if (!this.random(3)) this.times(1, 3, () => root.children.push(this.block(root)));
    this.times(root.children.length ? 0 : 2, 4, () => root.children.push(this.make("section", root)));
    return root;
  }
}

const MOST_PARTS = 150;

/** A real page as parts, without what would not read back the same. A long one is cut into several. */
export function pageDocuments(text: string): Part[] {
  const page = read(text.replace(/^---\r?\n.*?\n---\r?\n/s, ""));
  const isUsable = (block: Part) => isFaithful(part("document", [], [block]));
  for (const node of all(page)) {
    if (node.kind === "item") node.children = node.children.filter(({ kind }) => kind === "list");
  }
  for (const node of all(page)) {
    if (node.kind !== "section" && node.kind !== "document") continue;
    const usable = node.children.filter((child) => child.kind === "section" || isUsable(child));
    node.children = usable.filter((child, index) => child.kind !== "list" || usable[index - 1]?.kind !== "list");
  }
  const cut = (root: Part): Part[] => {
    if (all(root).length <= MOST_PARTS) return [root];
    const pieces = [part("document")];
    const large = root.children.filter((child) => all(child).length > MOST_PARTS);
    for (const child of root.children.filter((each) => !large.includes(each))) {
      if (all(pieces[0] as Part).length + all(child).length > MOST_PARTS) pieces.unshift(part("document"));
      pieces[0]?.children.push(child);
    }
    return [...pieces, ...large.filter(({ kind }) => kind === "section").flatMap(cut)];
  };
  return cut(page).filter((document) => all(document).length > 5 && isFaithful(document));
}
