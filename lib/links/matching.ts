import type { Target, Tenure } from "@/db/links/targets";
import { teamScope } from "@/db/paths/scope";
import type { WrittenLink } from "@/lib/contract/links";
import { folderOf, nameFromTitle, nameKey, nameOf, pathKey } from "@/lib/paths";
import { endsWith, isBare, keysFor, namesFolder } from "./spelling";

// Which of the things that have had a fitting path a link means.

/** A time that the linking page spent in one folder. */
export interface Stay {
  folder: string;
  from: number;
  until: number;
}

export interface Question extends WrittenLink {
  since: number;
  /** The linking page's. */
  scope: string;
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

const placeOf = (key: string) => [nameKey(key), folderOf(key)];

export const placesFor = (link: Question) =>
  namesFolder(link) ? [] : link.stays.flatMap(({ folder }) => keysFor(link, folder).map(placeOf));

/** A wiki link may give a page's title, of which the name lacks what a disk cannot hold. */
const bareTargets = ({ syntax, target }: WrittenLink) =>
  syntax === "wiki" ? [target, target.slice(0, -nameOf(target).length) + nameFromTitle(nameOf(target))] : [target];

export const namesFor = (link: WrittenLink) => (isBare(link) ? bareTargets(link).map(nameKey) : []);

export const isNamedBy = (link: WrittenLink, key: string) =>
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
  // A link that is written afterwards must not tell what something was called while it was private.
  if (until <= link.since && target.scope !== teamScope && target.scope !== own) return [];
  const isTimely = until > stay.from && stay.until > link.since;
  const isOtherScope = Number(target.last_scope !== link.scope);
  const rank = [
    // A team page's link leads to the same place for everyone, whatever they keep to themselves.
    link.scope === teamScope ? isOtherScope : 0,
    Number(!isTimely),
    link.stays.indexOf(stay),
    ...nearness,
    isOtherScope,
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
  if (namesFolder(link)) return [];
  return link.stays.flatMap((stay) =>
    keysFor(link, stay.folder).flatMap((key, nth) =>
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
  return isUnique && /\.\w+$/.test(link.target) ? matches : [];
}
