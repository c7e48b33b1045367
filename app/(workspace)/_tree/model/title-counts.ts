import { folderOf, pathKey } from "@/lib/paths";
import type { Entry, ItemEntry } from "./entries";

const keyOf = ({ path, title }: ItemEntry) => pathKey(`${folderOf(path)}\n${title.trim()}`);

/** How many pages of each folder have each title. Kept as pages come and go, since a folder can be too long to scan. */
export class TitleCounts {
  private readonly counts = new Map<string, number>();

  add(item: ItemEntry, step: 1 | -1) {
    const key = keyOf(item);
    const count = (this.counts.get(key) ?? 0) + step;
    if (count > 0) this.counts.set(key, count);
    else this.counts.delete(key);
  }

  isShared(entry: Entry): boolean {
    return entry.kind === "item" && (this.counts.get(keyOf(entry)) ?? 0) > 1;
  }
}
