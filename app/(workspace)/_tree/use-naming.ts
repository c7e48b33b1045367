import { useMemo, useRef, useState } from "react";
import { pathKey } from "@/lib/paths";
import { type Entry, folderEntry } from "./model/entries";
import { findIn } from "./model/listing";
import type { EntryRow, Row } from "./model/rows";
import { findFolder, taken } from "./moving/move";
import { pathFromName } from "./moving/names";
import { useMoves } from "./moving/use-moves";
import { useTree } from "./use-tree";

interface Naming {
  row: EntryRow;
  /** Where the row stands if the tree lacks it: it is new, or someone has moved it away meanwhile. */
  at: number;
  submit: (name: string) => Promise<string>;
}

export const newFolderKey = "new folder";

/** Renaming a row in place, and naming a new folder. Gives the rows with the one that is being named. */
export function useNaming(treeRows: Row[], onNamed: (entry: Entry, path: string) => void) {
  const { store, memory } = useTree();
  const beginMove = useMoves();
  const [naming, setNaming] = useState<Naming>();
  const latest = useRef(naming);
  latest.current = naming;

  const { rows, at } = useMemo(() => {
    const at = naming ? treeRows.findIndex(({ key }) => key === naming.row.key) : -1;
    if (!naming || at >= 0) return { rows: treeRows, at };
    const place = Math.min(naming.at, treeRows.length);
    return { rows: [...treeRows.slice(0, place), naming.row, ...treeRows.slice(place)], at: place };
  }, [treeRows, naming]);

  function rename(row: EntryRow) {
    const { entry } = row;
    const move = beginMove(entry);
    const submit = async (name: string) => move(pathFromName(row.folder, name, entry));
    setNaming({ row, at: rows.findIndex(({ key }) => key === row.key), submit });
  }

  function addFolder(parent?: EntryRow) {
    const folder = parent?.entry.path ?? "";
    memory.expand(folder);
    async function submit(name: string) {
      const path = pathFromName(folder, name);
      const isListed = findIn(store.listingOf(folder), (entry) => pathKey(entry.path) === pathKey(path));
      if (isListed || memory.holdsEmpty(path) || (await findFolder(path))) throw taken(path);
      return path;
    }
    const [key, level] = [newFolderKey, (parent?.level ?? 0) + 1];
    const row = { key, entry: { ...folderEntry(""), key }, folder, level, page: 0, position: 1, siblings: -1 };
    setNaming({ row, at: treeRows.findIndex(({ key }) => key === parent?.key) + 1, submit });
  }

  const close = () => setNaming((current) => (current === naming ? undefined : current));
  const input = naming && {
    entry: naming.row.entry,
    onCancel: close,
    async onSubmit(name: string) {
      const path = await naming.submit(name);
      if (naming.row.key === newFolderKey) memory.addEmpty(path);
      if (latest.current === naming) onNamed(naming.row.entry, path);
      close();
    },
  };
  return { rows, at, input, rename, addFolder };
}
