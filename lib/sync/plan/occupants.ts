import { ancestorsOf, joinPath, nameOf, pathKey } from "@/lib/paths";

/** What stands at each path of one side, compared as the workspace and most disks compare them. */
export class Occupants<Thing> {
  private readonly files = new Map<string, Thing>();
  private readonly folders = new Map<string, { thing: Thing; spelling: string }>();

  add(path: string, thing: Thing) {
    this.files.set(pathKey(path), thing);
    for (const spelling of ancestorsOf(path)) {
      if (!this.folders.has(pathKey(spelling))) this.folders.set(pathKey(spelling), { thing, spelling });
    }
  }

  /** What is at the path, in a folder there, or where one of its folders would be. */
  inWayOf(path: string, mover?: Thing): Thing | undefined {
    const key = pathKey(path);
    const above = ancestorsOf(key).map((folder) => this.files.get(folder));
    return [this.files.get(key), this.folders.get(key)?.thing, ...above].find((one) => one && one !== mover);
  }

  /** The path with its folders spelled as they are here, so that `guides` does not appear beside `Guides`. */
  spell(path: string): string {
    const folder = ancestorsOf(path)
      .map(nameOf)
      .reduce((above, name) => this.folders.get(pathKey(joinPath(above, name)))?.spelling ?? joinPath(above, name), "");
    return joinPath(folder, nameOf(path));
  }
}
