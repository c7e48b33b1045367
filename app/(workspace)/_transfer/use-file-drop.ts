import { useEffect, useEffectEvent, useState } from "react";
import type { Dropped } from "@/lib/transfer/browser-files";

/** The browser empties `items` once the drop event is over. */
const droppedIn = ({ items }: DataTransfer): Dropped[] =>
  [...items].flatMap<Dropped>((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });

/**
 * Takes files that are dropped anywhere in the window, unless the editor attaches them, before the browser can leave
 * the page for them. Returns whether files are being held over it.
 */
export function useFileDrop(onDrop: (dropped: Dropped[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const drop = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    // An image that is dragged within the page counts as a file too, so such drags are marked.
    const ownType = "application/x-keepboth-drag";
    addEventListener("dragstart", ({ dataTransfer }) => dataTransfer?.setData(ownType, "1"), options);

    let newest: EventTarget | null = null;
    const onFiles = (name: "dragenter" | "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        const types = event.dataTransfer?.types ?? [];
        if (!types.includes("Files") || types.includes(ownType)) return;
        event.preventDefault();
        act(event);
      };
      addEventListener(name, listener, options);
    };
    const hold = ({ target }: DragEvent) => {
      newest = target;
      setOver(true);
    };
    onFiles("dragenter", hold);
    onFiles("dragover", hold);
    // The next element is entered before the last is left, so leaving the newest one means leaving the window.
    onFiles("dragleave", ({ target }) => target === newest && setOver(false));
    addEventListener("drop", () => setOver(false), { ...options, capture: true });
    onFiles("drop", ({ dataTransfer }) => dataTransfer && drop(droppedIn(dataTransfer)));
    return () => listening.abort();
  }, []);
  return isOver;
}
