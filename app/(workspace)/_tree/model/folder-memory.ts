import { ancestorsOf, isInside, pathKey } from "@/lib/paths";

export interface RememberedFolders {
  /** The keys of their paths. */
  expanded: string[];
  /** Made here and still empty, so the server does not know them. */
  empty: string[];
}

export const isAtOrInside = (path: string, folder: string) =>
  pathKey(path) === pathKey(folder) || isInside(path, folder);

/** Where `path` is once the folder `from` has become `to`. */
export const afterMove = (path: string, from: string, to: string) =>
  isAtOrInside(path, from) ? [to, ...path.split("/").slice(from.split("/").length)].join("/") : path;

/** What this browser remembers of one account's folders. Each tab expands its own, and all share the empty ones. */
export class FolderMemory {
  private state: RememberedFolders;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly account: string) {
    this.state = { expanded: this.read("expanded"), empty: this.read("empty") };
    addEventListener("storage", ({ key }) => key === this.nameOf("empty") && this.show("empty", this.read("empty")));
  }

  readonly getState = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  expand(...folders: string[]) {
    const keys = folders.map(pathKey).filter((key) => key && !this.state.expanded.includes(key));
    if (keys.length > 0) this.write("expanded", [...this.state.expanded, ...keys]);
  }

  collapse(folder: string) {
    this.write(
      "expanded",
      this.state.expanded.filter((key) => key !== pathKey(folder)),
    );
  }

  holdsEmpty(folder: string): boolean {
    return this.state.empty.some((path) => isAtOrInside(path, folder));
  }

  addEmpty(folder: string) {
    this.write("empty", [...this.state.empty, folder]);
    this.expand(...ancestorsOf(folder));
  }

  forgetEmpty(isGone: (folder: string) => boolean) {
    const kept = this.state.empty.filter((folder) => !isGone(folder));
    if (kept.length < this.state.empty.length) this.write("empty", kept);
  }

  noteMove(from: string, to: string) {
    const { expanded, empty } = this.state;
    const moved = (path: string) => afterMove(path, from, to);
    this.write("expanded", expanded.map(moved).map(pathKey));
    this.write("empty", empty.map(moved));
  }

  private nameOf(part: keyof RememberedFolders) {
    return `keepboth:folders:${part}:${this.account}`;
  }

  private read(part: keyof RememberedFolders): string[] {
    try {
      return localStorage.getItem(this.nameOf(part))?.split("\n").filter(Boolean) ?? [];
    } catch {
      return [];
    }
  }

  private write(part: keyof RememberedFolders, paths: string[]) {
    this.show(part, [...new Set(paths)]);
    try {
      localStorage.setItem(this.nameOf(part), this.state[part].join("\n"));
    } catch {
      // Without storage, they last as long as the page.
    }
  }

  private show(part: keyof RememberedFolders, paths: string[]) {
    this.state = { ...this.state, [part]: paths };
    for (const listener of this.listeners) listener();
  }
}
