import type { TreePage } from "@/lib/client";
import { ancestorsOf, pathKey } from "@/lib/paths";
import { type Entry, keyAt, type Place, withKey } from "./entries";
import { findIn, type Listing, type ListingPage, type PageRequest, pathAround, requestFor, withPage } from "./listing";
import { TitleCounts } from "./title-counts";

const pauseMilliseconds = { shortest: 200, longest: 3200 };

export interface TreeState {
  /** By the key of the folder's path. */
  listings: ReadonlyMap<string, Listing>;
  /** Goes up when anything may have changed. A page from an earlier round is read again if it is on screen. */
  round: number;
}

/** The folders that have been read. Views say which pages they show, so news costs only those, however much is held. */
export class TreeStore {
  readonly titles = new TitleCounts();
  private state: TreeState = { listings: new Map(), round: 0 };
  private readonly listeners = new Set<() => void>();
  /** Folders that are being read, or are waiting after a failure. */
  private readonly busy = new Set<string>();
  private readonly versions = new Map<string, number>();
  private isPausing = false;
  private hasNews = false;

  constructor(private readonly read: (folder: string, request: PageRequest) => Promise<TreePage>) {}

  readonly getState = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** For this tab's own writes, which must show at once. */
  refresh() {
    this.update({ round: this.state.round + 1 });
  }

  /** For the feed. The longer changes keep coming, as in an import, the longer the pause between two rounds. */
  noteChange(pause = pauseMilliseconds.shortest) {
    this.hasNews = this.isPausing;
    if (this.isPausing) return;
    this.isPausing = true;
    this.refresh();
    setTimeout(() => {
      this.isPausing = false;
      if (this.hasNews) this.noteChange(Math.min(2 * pause, pauseMilliseconds.longest));
    }, pause);
  }

  /** Whether the item has since been seen at a later version, and so perhaps in another place. */
  readonly isOutdated = (entry: Entry) => entry.kind === "item" && entry.version < (this.versions.get(entry.key) ?? 0);

  listingOf(folder: string): Listing | undefined {
    return this.state.listings.get(pathKey(folder));
  }

  /** Reads a page unless it is fresh. `at` is as in `requestFor`, and "start" drops what was read further on. */
  async load(folder: string, at: number | "start") {
    const key = pathKey(folder);
    const before = this.listingOf(folder);
    const [pages, place] = at === "start" ? [[], 0] : [before?.pages ?? [], at];
    const request = requestFor(pages, place);
    if (!request || this.busy.has(key) || pages[place]?.round === this.state.round) return;
    this.busy.add(key);
    const release = () => {
      this.busy.delete(key);
      this.update({});
    };
    try {
      const { page, index } = await this.readPage(folder, request);
      if (this.listingOf(folder) === before) this.put([[folder, { pages: withPage(pages, place, page), index }]]);
      release();
    } catch (error) {
      this.put([[folder, { pages: [], ...this.listingOf(folder), error }]]);
      setTimeout(release, pauseMilliseconds.longest);
    }
  }

  /** Reads the way down to an entry. It all arrives at once, so that a view can scroll there before it draws. */
  async reveal(place: Place) {
    const folders = ["", ...ancestorsOf(place.path)];
    const steps = folders.map(async (folder, depth) => {
      const below = folders[depth + 1];
      const key = below === undefined ? place.key : keyAt("folder", below);
      const isWanted = (entry: Entry) =>
        entry.key === key && (!!below || entry.kind !== "item" || entry.path === place.path);
      const isKnown = () => findIn(this.listingOf(folder), isWanted);
      const listing = isKnown() ? undefined : await this.readAround(folder, pathAround(place));
      return findIn(listing, isWanted) && !isKnown() ? [[folder, listing] as [string, Listing]] : [];
    });
    this.put((await Promise.all(steps)).flat());
  }

  /** Skips to another part of a long folder, if `accept` finds there what it is after. */
  async skipTo(folder: string, around: string, accept: (entries: Entry[]) => boolean) {
    const listing = await this.readAround(folder, around);
    if (listing && accept(listing.pages.flatMap(({ entries }) => entries))) this.put([[folder, listing]]);
  }

  /** Gives nothing on a failure, which the folder's next `load` reports. */
  private readAround(folder: string, around: string): Promise<Listing | undefined> {
    return this.readPage(folder, { around }).then(
      ({ page, index }) => ({ pages: [page], index }),
      () => undefined,
    );
  }

  private async readPage(folder: string, request: PageRequest) {
    const { round } = this.state;
    const { items, previous, next, index } = await this.read(folder, request);
    const page: ListingPage = { entries: items.map(withKey), previous, next, round };
    return { page, index };
  }

  private put(changed: [folder: string, listing: Listing][]) {
    const listings = new Map(this.state.listings);
    for (const [folder, listing] of changed) {
      const [had, has] = [new Set(this.listingOf(folder)?.pages), new Set(listing.pages)];
      const entriesOf = (pages: Set<ListingPage>, others: Set<ListingPage>) =>
        [...pages].flatMap((page) => (others.has(page) ? [] : page.entries.filter((entry) => entry.kind === "item")));
      for (const item of entriesOf(had, has)) this.titles.add(item, -1);
      for (const item of entriesOf(has, had)) {
        this.titles.add(item, 1);
        if (!this.isOutdated(item)) this.versions.set(item.key, item.version);
      }
      listings.set(pathKey(folder), listing);
    }
    this.update({ listings });
  }

  private update(patch: Partial<TreeState>) {
    this.state = { ...this.state, ...patch };
    for (const listener of this.listeners) listener();
  }
}
