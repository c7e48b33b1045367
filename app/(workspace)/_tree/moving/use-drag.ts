import { type DragEvent, useEffect, useRef, useState } from "react";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import { folderOf, joinPath, pathKey } from "@/lib/paths";
import { type Entry, labelOf } from "../model/entries";
import { isAtOrInside } from "../model/folder-memory";
import { useTree } from "../use-tree";
import { useMoves } from "./use-moves";

const expandMilliseconds = 700;
const dragType = "application/x-keepboth-entry";

/** Dragging a row into a folder. One that it is held over opens. */
export function useDrag(onMoved: (entry: Entry, path: string) => void) {
  const beginMove = useMoves();
  const toast = useToast();
  const { memory } = useTree();
  const dragged = useRef<{ entry: Entry; move: (to: string) => Promise<string> }>(undefined);
  const [target, setTarget] = useState<string>();

  useEffect(() => {
    if (!target) return;
    const timer = setTimeout(() => memory.expand(target), expandMilliseconds);
    return () => clearTimeout(timer);
  }, [target, memory]);

  function end() {
    dragged.current = undefined;
    setTarget(undefined);
  }

  const source = (entry: Entry) => ({
    draggable: true,
    onDragStart({ dataTransfer }: DragEvent) {
      dataTransfer.effectAllowed = "move";
      dataTransfer.setData(dragType, "1");
      dragged.current = { entry, move: beginMove(entry) };
    },
    onDragEnd: end,
  });

  function destination(folder: string) {
    // A row that goes during its drag never hears of the end, so the type tells whether this is still that drag.
    const accepted = (event: DragEvent) => {
      event.stopPropagation();
      const { entry } = dragged.current ?? {};
      if (!entry || !event.dataTransfer.types.includes(dragType)) return undefined;
      const isThere = pathKey(folderOf(entry.path)) === pathKey(folder);
      if (isThere || (entry.kind === "folder" && isAtOrInside(folder, entry.path))) return undefined;
      event.preventDefault();
      return dragged.current;
    };
    const hold = (event: DragEvent) => setTarget(accepted(event) && folder);
    return {
      onDragEnter: hold,
      onDragOver: hold,
      onDrop(event: DragEvent) {
        const drag = accepted(event);
        end();
        drag?.move(joinPath(folder, drag.entry.name)).then(
          (path) => onMoved(drag.entry, path),
          (error) => toast({ text: `“${labelOf(drag.entry)}” was not moved. ${messageOf(error)}` }),
        );
      },
    };
  }

  function onDragLeave({ currentTarget, clientX, clientY }: DragEvent) {
    if (!currentTarget.contains(document.elementFromPoint(clientX, clientY))) setTarget(undefined);
  }

  return { target, source, destination, onDragLeave };
}
