import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import { folderOf, nameOf } from "@/lib/paths";
import { noteOwnWrite } from "../../_data/item-cache";
import { describeFolder } from "../model/entries";
import { useTree } from "../use-tree";
import { beginMove, type Movable } from "./move";

function describeMove(entry: Movable, to: string) {
  const [name, folder] = [nameOf(to), folderOf(to)];
  if (folder === folderOf(entry.path)) {
    return `Renamed “${nameOf(entry.path)}” to “${name}”.${entry.kind === "item" ? " Its title stays as it is." : ""}`;
  }
  const label = entry.kind === "item" ? entry.title : nameOf(entry.path);
  return `Moved “${label}” to ${describeFolder(folder)}${name === nameOf(entry.path) ? "" : `, as “${name}”`}.`;
}

/** Begins a move, and returns the function that ends it: it gives the new path and offers Undo, or throws. */
export function useMoves() {
  const toast = useToast();
  const { memory } = useTree();
  return (entry: Movable) => {
    const move = beginMove(entry, memory);
    return async (to: string): Promise<string> => {
      if (to === entry.path) return to;
      const { path, leftBehind, undo } = await move(to);
      const run = () =>
        undo()
          .catch((error) => toast({ text: `Could not undo it. ${messageOf(error)}` }))
          .finally(noteOwnWrite);
      const rest = leftBehind ? ` It left behind ${plural(leftBehind, "thing")} that you may only read.` : "";
      toast({ text: describeMove(entry, path) + rest, action: { label: "Undo", run } });
      return path;
    };
  };
}
