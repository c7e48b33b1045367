import type { Target, Tenure } from "@/db/links/targets";
import { teamScope } from "@/db/paths/scope";
import type { WrittenLink } from "@/lib/contract/links";
import { folderOf, indexStems, joinPath, nameFromTitle, nameKey, nameOf, pathKey } from "@/lib/paths";
import { endsWith, hasExtension, isBare, keysFor, namesFolder } from "./spelling";

// Which of the things that have had a fitting path a link means.

/** A time that the linking page spent in one folder. */
export interface Stay {
  folder: string;
  from: number;
  until: number;
}

export interface Question extends WrittenLink {
  since: number;
  /** The linking page's, now and when the link was written. */
  scope: string;
  firstScope: string;
  /** The id of whoever wrote it. */
  author?: string | null;
  stays: Stay[];
}

const staysTried = 6;

/** Where a page has been, in the order to try for a link: when that was written, now, in between, and before. */
export function staysOf(tenures: Pick<Tenure, "folder_key" | "since_seq">[], since: number): Stay[] {
  const moves = tenures.filter(({ folder_key }, nth) => folder_key !== tenures[nth - 1]?.folder_key);
  const stays = moves.map(({ folder_key: folder, since_seq }, nth) => {
    const until = moves[nth + 1]?.since_seq ?? Infinity;
    return { folder, from: until > since ? Math.max(since, since_seq) : since_seq, until };
  });
  const first = stays.filter(({ until }) => until > since).slice(0, 1);
  return [...new Set([...first, ...stays.reverse()])].slice(0, staysTried);
}

/** The link as it would be if it were written today. */
export function asIfNew(link: Question): Question {
  const since = Number.MAX_SAFE_INTEGER;
  const stays = link.stays.filter(({ until }) => until === Infinity).map((stay) => ({ ...stay, from: since }));
  return { ...link, since, author: null, firstScope: link.scope, stays };
}

const placeOf = (key: string) => [nameKey(key), folderOf(key)];

/** The keys that a link spells out from a folder, then those of the index that it would open as a link to a folder. */
function keysFrom(link: WrittenLink, folder: string): string[] {
  const keys = keysFor(link, folder);
  const mayBeFolder = link.syntax === "url" && !hasExtension(link.target);
  const indexes = mayBeFolder ? keys.flatMap((key) => indexStems.map((stem) => joinPath(key, `${stem}.md`))) : [];
  return namesFolder(link) ? indexes : [...keys, ...indexes];
}

export const placesFor = (link: Question) => link.stays.flatMap(({ folder }) => keysFrom(link, folder).map(placeOf));

/** A wiki link may give a page's title, of which the name lacks what a disk cannot hold. */
const bareTargets = ({ syntax, target }: WrittenLink) =>
  syntax === "wiki" ? [target, target.slice(0, -nameOf(target).length) + nameFromTitle(nameOf(target))] : [target];

export const namesFor = (link: WrittenLink) => (isBare(link) ? bareTargets(link).map(nameKey) : []);

const isNamedBy = (link: WrittenLink, key: string) =>
  isBare(link) && bareTargets(link).some((target) => endsWith(key, target));

export interface Match {
  target: Target;
  /** False if it had left that path when the link was written. */
  isTimely: boolean;
  /** The lowest wins, place by place. */
  rank: number[];
}

function matchOf(link: Question, own: string, stay: Stay, target: Target, nearness: number[]): Match[] {
  const until = target.until_seq ?? Infinity;
  if (target.since_seq >= stay.until) return [];
  const isPrivate = target.scope !== teamScope;
  // What something was called while it was private is told only to its owner, and by links made in that privacy.
  const isKnown =
    target.scope === own ||
    target.path_key === pathKey(target.path) ||
    ([link.firstScope, link.author].includes(target.scope) && until > link.since);
  if (isPrivate && !isKnown) return [];
  const isTimely = until > stay.from && stay.until > link.since;
  const rank = [
    // A link that was written for the team leads to the same place for everyone, whatever they keep to themselves.
    Number(isPrivate && link.firstScope === teamScope),
    Number(!isTimely),
    link.stays.indexOf(stay),
    ...nearness,
    Number(target.since_seq > link.since),
    Number(target.scope !== link.firstScope),
    Number(target.last_scope !== link.scope),
    isTimely ? target.since_seq : -target.since_seq,
  ];
  return [{ target, isTimely, rank }];
}

export function bestOf(matches: Match[]): Match | undefined {
  const isBetter = (a: Match, b: Match) => (a.rank.map((n, at) => n - (b.rank[at] ?? 0)).find(Boolean) ?? 0) < 0;
  return matches.reduce<Match | undefined>((best, match) => (!best || isBetter(match, best) ? match : best), undefined);
}

/** Those at a path that the link spells out. */
export function matchesByPath(link: Question, own: string, targetsAt: (place: string[]) => Target[]): Match[] {
  return link.stays.flatMap((stay) =>
    keysFrom(link, stay.folder).flatMap((key, nth) =>
      targetsAt(placeOf(key)).flatMap((target) =>
        matchOf(link, own, stay, target, [0, nth, Number(target.path_key !== key)]),
      ),
    ),
  );
}

function sharedLevels(folder: string, other: string) {
  const [parts, others] = [folder.split("/"), other.split("/")];
  const differs = parts.findIndex((part, level) => part === "" || part !== others[level]);
  return differs < 0 ? parts.length : differs;
}

/** Those that it names without a way to them, the nearest first. */
export function matchesByName(link: Question, own: string, named: Target[]): Match[] {
  const fitting = named.filter(({ path_key }) => isNamedBy(link, path_key));
  const matches = link.stays.flatMap((stay) =>
    fitting.flatMap((target) => {
      const shared = sharedLevels(stay.folder, target.folder_key);
      if (link.syntax === "url" && shared === 0 && stay.folder !== "") return [];
      return matchOf(link, own, stay, target, [1, -shared, target.path_key.split("/").length]);
    }),
  );
  if (link.syntax === "wiki") return matches;
  // Obsidian writes a Markdown link so only for a name that is unique in its vault.
  const isUnique = new Set(matches.map(({ target }) => pathKey(target.path))).size === 1;
  return isUnique && hasExtension(link.target) ? matches : [];
}
