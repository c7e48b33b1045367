import type { Db } from "@/db/dialect";
import { findAuthors } from "@/db/links/records";
import { listTargetsAt, listTargetsNamed, listTenuresOf, type Target, type Viewpoint } from "@/db/links/targets";
import { anyMember, ownScope, scopeOf, teamScope } from "@/db/paths/scope";
import { findHead, type ItemHead } from "@/db/queries/items";
import { canRead } from "@/lib/access/policy";
import { indexOf } from "@/lib/content/paths/tree";
import type { ItemRef } from "@/lib/contract/collections";
import type { LinkTarget, ResolvedLink, WrittenLink } from "@/lib/contract/links";
import { typeOf } from "@/lib/files/types";
import { fileUrl } from "@/lib/files/urls";
import { linkKey } from "@/lib/markdown/destinations";
import { groupBy } from "@/lib/merge/tree";
import { folderOf, pathKey } from "@/lib/paths";
import { findFolders } from "./folder-links";
import { asIfNew, bestOf, matchesByName, matchesByPath, namesFor, placesFor, type Question, staysOf } from "./matching";
import { isPlausible, isPublicPage, itemAt, keysFor } from "./spelling";
import { updateFor } from "./updates";

export interface Linking {
  source: Pick<ItemHead, "key" | "visibility" | "owner_id">;
  links: (WrittenLink & { since: number })[];
}

interface Found {
  to: LinkTarget;
  /** The path that the link should spell out, if it does not, and if that is no more private than the linking page. */
  respellAs?: string;
}

function present(target: Target, { asOf }: Viewpoint): LinkTarget {
  const { path } = target;
  if (target.collection)
    return { kind: "item", path, collection: target.collection, id: target.id, title: target.title };
  // A private file may share its path with one of the team's.
  const isAtPath = asOf === undefined && target.last_scope === teamScope;
  const version = target.file_version;
  return {
    kind: "file",
    path,
    version,
    type: typeOf(path),
    url: fileUrl(path, isAtPath ? undefined : version),
    private_to: target.home,
  };
}

/** Finds items and files: by the path that a link spells out and then, unless that settles it, by name. */
async function matchThings(db: Db, viewpoint: Viewpoint, links: Question[]) {
  const own = ownScope(viewpoint.userId);
  const places = new Map(links.flatMap(placesFor).map((place) => [place.join("/"), place]));
  const at = groupBy(
    await listTargetsAt(db, viewpoint, [...places.values()]),
    (row) => `${row.name_key}/${row.folder_key}`,
  );
  const byPath = new Map(
    links.map((link) => [link, bestOf(matchesByPath(link, own, (place) => at.get(place.join("/")) ?? []))]),
  );
  const unsettled = new Set(links.filter((link) => !byPath.get(link)?.isTimely || byPath.get(link)?.rank[0] === 1));
  const names = new Set([...unsettled].flatMap(namesFor));
  const named = groupBy(await listTargetsNamed(db, viewpoint, [...names]), (row) => row.name_key);
  const targets = new Map<Question, Target>();
  for (const [link, match] of byPath) {
    const others = unsettled.has(link)
      ? matchesByName(
          link,
          own,
          [...new Set(namesFor(link))].flatMap((name) => named.get(name) ?? []),
        )
      : [];
    const best = bestOf(match ? [match, ...others] : others);
    if (best) targets.set(link, best.target);
  }
  return targets;
}

/** A link is outdated if, written today, it would not lead to the same thing at its present path. */
async function findThings(db: Db, viewpoint: Viewpoint, links: Question[], found: Map<Question, Found>) {
  const targets = await matchThings(db, viewpoint, links);
  const moved = [...targets].filter(([link, { until_seq }]) => until_seq !== null || link.stays.length > 1);
  const anew = new Map(moved.map(([link]) => [link, asIfNew(link)]));
  const today = await matchThings(db, viewpoint, [...anew.values()]);
  for (const [link, target] of targets) {
    const { path, last_scope } = target;
    const now = today.get(anew.get(link) ?? link);
    const isOutdated = anew.has(link) && (now?.until_seq !== null || now.path !== path);
    const maySpell = last_scope === teamScope || last_scope === link.scope;
    found.set(link, { to: present(target, viewpoint), respellAs: isOutdated && maySpell ? path : undefined });
  }
}

async function findItem(
  db: Db,
  userId: string | null,
  ref: ItemRef | null | undefined,
): Promise<LinkTarget | undefined> {
  const head = ref && (await findHead(db, ref, userId));
  if (head?.state !== "live" || !ref || !canRead({ userId }, head)) return undefined;
  return { kind: "item", path: head.path, collection: ref.collection, id: ref.id, title: head.title };
}

async function findAll(db: Db, viewpoint: Viewpoint, links: Question[]) {
  const { userId } = viewpoint;
  const found = new Map<Question, Found>();
  for (const link of links) {
    const to = await findItem(db, userId, itemAt(link));
    if (to) found.set(link, { to });
  }
  const open = () => links.filter((link) => !found.has(link) && isPlausible(link) && !isPublicPage(link));
  await findThings(db, viewpoint, open(), found);
  const opened = new Map<string, LinkTarget>();
  // What is private decides nothing for a team page's link that leads somewhere for everyone.
  for (const viewer of [anyMember, userId]) {
    const asked = open().filter(({ scope }) => viewer === userId || scope === teamScope);
    for (const [link, path] of await findFolders(db, viewer, asked)) {
      const to = opened.get(path) ??
        (await findItem(db, userId, await indexOf(db, userId, path))) ?? { kind: "folder", path };
      opened.set(path, to);
      const isOutdated = !keysFor(link, asIfNew(link).stays[0]?.folder ?? "").includes(pathKey(path));
      const maySpell = viewer === anyMember || link.scope === ownScope(userId);
      found.set(link, { to, respellAs: isOutdated && maySpell ? path : undefined });
    }
  }
  return found;
}

/** Where the links of some pages lead for one person, page by page, in a few queries for them all. */
export async function resolveLinks(db: Db, viewpoint: Viewpoint, pages: Linking[]): Promise<ResolvedLink[][]> {
  const keys = pages.filter(({ links }) => links.length > 0).map(({ source }) => source.key);
  const tenuresOf = groupBy(await listTenuresOf(db, keys), (row) => row.item_key);
  const authors = await findAuthors(
    db,
    pages.flatMap(({ links }) => links.map(({ since }) => since)),
  );
  const asked = pages.map(({ source, links }) => {
    const [tenures, scope] = [tenuresOf.get(source.key) ?? [], scopeOf(source)];
    const scopeAt = (seq: number) =>
      tenures.find(({ until_seq }) => until_seq !== null && until_seq > seq)?.scope ?? scope;
    return {
      folder: folderOf(tenures.at(-1)?.path ?? ""),
      links: links.map((link): Question => {
        const { since } = link;
        return {
          ...link,
          scope,
          firstScope: scopeAt(since),
          author: authors.get(since),
          stays: staysOf(tenures, since),
        };
      }),
    };
  });
  const found = await findAll(
    db,
    viewpoint,
    asked.flatMap(({ links }) => links),
  );
  return asked.map(({ folder, links }) => {
    const taken = new Set(links.map(linkKey));
    return links.map((link) => {
      const { to = null, respellAs } = found.get(link) ?? {};
      const update = respellAs === undefined ? null : updateFor(link, folder, respellAs, taken);
      return { syntax: link.syntax, target: link.target, to, update };
    });
  });
}
