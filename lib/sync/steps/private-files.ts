import { isPageName } from "@/lib/transfer/file-kinds";
import { FileUses } from "@/lib/transfer/file-uses";
import { Unreadable } from "@/lib/transfer/unreadable";
import { confined } from "../disk/confine";
import { readFile } from "../disk/read";
import type { Survey } from "../plan/actions";
import { isPage, type LocalFile, type Pair } from "../types";
import type { Context } from "./context";
import { newPageOf } from "./new-page";

/** The private page that a new file belongs to. It has no pair unless it is synced as private. */
export type OwnerOf = (file: LocalFile) => { path: string; pair?: Pair } | undefined;

const named = (path: string) => ({ path, wanted: path, target: path });

/** As in an import, a file that only private pages use must not go to the team. */
export function findOwners(context: Context, survey: Survey, files: LocalFile[], leftOut: string[]): OwnerOf {
  const pairs = new Map(survey.pairs.map((pair) => [pair.path, pair]));
  const uses = new FileUses(files.map(({ path }) => named(path)));
  const isKnownPrivate = (path: string) => pairs.get(path)?.isPrivate || leftOut.includes(path);
  // An edit that is still unsent may have marked the page as private.
  const isKnownTeam = (path: string) =>
    pairs.get(path)?.isPrivate === false && pairs.get(path)?.hash === survey.files.get(path)?.hash;
  function add(path: string) {
    const bytes = readFile(confined(context.root, path))?.bytes ?? Buffer.alloc(0);
    try {
      const { body, visibility } = newPageOf(context, path, bytes);
      uses.add(named(path), {
        body,
        visibility: isKnownPrivate(path) ? "private" : isKnownTeam(path) ? "team" : visibility,
      });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      uses.addUnreadable(named(path), bytes);
    }
  }
  const pages = [...survey.files.keys()].filter((path) =>
    pairs.has(path) ? isPage(pairs.get(path) as Pair) : isPageName(path),
  );
  pages.filter((path) => !isKnownTeam(path)).forEach(add);
  // The team's pages are many, and matter only where a private one has a claim.
  const isClaimed = files.some(({ path }) => uses.of(named(path)).some(({ isPrivate }) => isPrivate));
  if (isClaimed || uses.unreadPage) pages.filter(isKnownTeam).forEach(add);

  return (file) => {
    const users = uses.of(named(file.path));
    if (users.some(({ isPrivate, isSure }) => isSure && !isPrivate)) return undefined;
    const owner = users.find(({ isPrivate }) => isPrivate)?.page ?? uses.unreadPage;
    const pair = owner && pairs.get(owner.path);
    return owner && { path: owner.path, pair: pair?.isPrivate ? pair : undefined };
  };
}
