import { isApple } from "@/app/_ui/use-shortcut";

const symbols: Record<string, string> = { Mod: "⌘", Alt: "⌥", Shift: "⇧" };

const partsOf = (key: string) => key.split("-").map((part) => (part.length === 1 ? part.toUpperCase() : part));

/** One of CodeMirror's key names, as this system writes it. */
export const keyName = (key: string) =>
  isApple()
    ? partsOf(key)
        .map((part) => symbols[part] ?? part)
        .join("")
    : partsOf(key).join("+").replace("Mod", "Ctrl");

export const ariaKeyName = (key: string) =>
  partsOf(key)
    .join("+")
    .replace("Mod", isApple() ? "Meta" : "Control");
