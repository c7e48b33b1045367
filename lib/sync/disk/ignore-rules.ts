import fs from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { ancestorsOf, folderOf, joinPath, nameOf } from "@/lib/paths";
import { whyHidden } from "@/lib/transfer/file-kinds";

/** What editors leave beside a file while they save it. */
const scratch = /~$|^#.*#$|\.(tmp|crswap)$|\.tmp\.[\d.a-f]+$|___jb_(tmp|old)___$|^4913$/;

/** Marks a server's data folder, whose database holds everyone's private text. `keepboth serve` makes it in `./data`. */
const dataLock = "keepboth.lock";

const isHiddenName = (name: string) => whyHidden(name) !== undefined || scratch.test(name) || name === dataLock;

/** One file of patterns, with a way to name a path of the synced folder as that file sees it. */
interface Rules {
  patterns: Ignore;
  nameOf(path: string): string;
}

function rulesIn(file: string, nameOf: Rules["nameOf"]): Rules[] {
  if (!fs.existsSync(file) || !fs.lstatSync(file).isFile()) return [];
  return [
    { patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(fs.readFileSync(file, "utf8")), nameOf },
  ];
}

/** The nearest file that has a say decides, as in git. */
function isIgnoredBy(rules: Rules[], path: string): boolean {
  for (const { patterns, nameOf } of rules) {
    const { ignored, unignored } = patterns.test(nameOf(path));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Those of the repository that holds the folder, nearest first. None if that ignores the folder itself. */
function rulesAbove(root: string): Rules[] {
  const rules: Rules[] = [];
  for (let folder = root; ; folder = dirname(folder)) {
    const within = (path: string) => joinPath(relative(folder, root).replaceAll(sep, "/"), path);
    if (folder !== root) rules.push(...rulesIn(join(folder, ".gitignore"), within));
    if (fs.existsSync(join(folder, ".git"))) {
      rules.push(...rulesIn(join(folder, ".git/info/exclude"), within));
      return folder !== root && isIgnoredBy(rules, "") ? [] : rules;
    }
    if (folder === dirname(folder)) return [];
  }
}

/** Which paths are hidden or git-ignored, whether or not they exist. It reads each .gitignore once. */
export class IgnoreRules {
  private readonly byFolder = new Map<string, Rules[]>();

  constructor(private readonly root: string) {}

  /** For an entry of a folder that is not left out itself. */
  leavesOutEntry(path: string, isFolder: boolean) {
    return isHiddenName(nameOf(path)) || isIgnoredBy(this.rulesFor(folderOf(path)), isFolder ? `${path}/` : path);
  }

  leavesOut(path: string, isFolder = false) {
    return ancestorsOf(path).some((folder) => this.leavesOutEntry(folder, true)) || this.leavesOutEntry(path, isFolder);
  }

  private rulesFor(folder: string): Rules[] {
    let rules = this.byFolder.get(folder);
    if (!rules) {
      const own = rulesIn(join(this.root, folder, ".gitignore"), (path) => path.slice(folder ? folder.length + 1 : 0));
      rules = [...own, ...(folder === "" ? rulesAbove(this.root) : this.rulesFor(folderOf(folder)))];
      if (fs.existsSync(join(this.root, folder, dataLock)))
        rules = [{ patterns: ignore().add("*"), nameOf: () => "all" }];
      this.byFolder.set(folder, rules);
    }
    return rules;
  }
}
