import type { ElementContent } from "hast";
import { readDocument } from "./document";
import { levelOf } from "./tree/ids";
import { isElement, textOf } from "./tree/nodes";

interface Task {
  /** Where the character between its brackets is. */
  offset: number;
  /** The rest of its line. */
  text: string;
  /** The headings and list items that it is under. */
  under: string;
  /** The last paragraph before its list. */
  leadIn: string;
}

const lineFrom = (body: string, offset: number) => /^.*/.exec(body.slice(offset, offset + 2000))?.[0].trim() ?? "";

function tasksIn(body: string): Task[] {
  const tasks: Task[] = [];
  const headings: string[] = [];
  let leadIn = "";
  const visit = (nodes: ElementContent[], items: string[]) => {
    for (const node of nodes.filter(isElement)) {
      const { start = 0, task: offset } = node.facts ?? {};
      const level = levelOf(node.tagName);
      if (level) {
        headings.length = level;
        headings[level - 1] = textOf(node).slice(0, 200);
      }
      if (items.length === 0 && (level || node.tagName === "p")) leadIn = textOf(node).slice(0, 200);
      if (offset !== undefined) {
        const under = [...headings, ...items.slice(0, -1)].join("\n");
        tasks.push({ offset, text: lineFrom(body, offset + 2), under, leadIn });
      }
      const item = node.tagName === "li" && lineFrom(body, start).replace(/^[\s>\d.)*+-]*(?:\[[ xX]\])?/, "");
      visit(node.children, item === false ? items : [...items, item.slice(0, 200)]);
    }
  };
  visit(readDocument(body).nodes, []);
  return tasks;
}

const withoutTicks = (body: string) => body.replace(/\[[xX]\]/g, "[ ]");

/** The task's counterpart, when others of the same wording leave no doubt about it. */
function counterpart(task: Task, before: Task[], after: Task[]): Task | undefined {
  const alike = (tasks: Task[], ...parts: (keyof Task)[]) =>
    tasks.filter((other) => parts.every((part) => other[part] === task[part]));
  const isAlone = (...parts: (keyof Task)[]) => [before, after].every((all) => alike(all, ...parts).length === 1);
  const sameTexts = (a: Task[], b: Task[]) => a.length === b.length && a.every(({ text }, n) => text === b[n]?.text);

  if (isAlone("text", "under")) return alike(after, "text", "under")[0];
  if (isAlone("text", "under", "leadIn")) return alike(after, "text", "under", "leadIn")[0];
  // Only what is above it was reworded.
  if (isAlone("text") && sameTexts(before, after)) return alike(after, "text")[0];
  // Twins in one list, which has kept its tasks.
  const [was, is] = [alike(before, "under", "leadIn"), alike(after, "under", "leadIn")];
  return sameTexts(was, is) ? is[was.indexOf(task)] : undefined;
}

/** Where the task at `offset` in one version of a text is in another. Nothing if it is gone, reworded or in doubt. */
export function followTask(from: string, offset: number, to: string): number | undefined {
  if (from.length === to.length && withoutTicks(from) === withoutTicks(to)) return offset;
  const before = tasksIn(from);
  const task = before.find((each) => each.offset === offset);
  return task && counterpart(task, before, tasksIn(to))?.offset;
}

export const withTick = (body: string, offset: number, checked: boolean) =>
  (body[offset] !== " ") === checked ? body : body.slice(0, offset) + (checked ? "x" : " ") + body.slice(offset + 1);
