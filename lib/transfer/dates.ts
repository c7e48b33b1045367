import { type FrontMatter, textOf } from "./front-matter";

/** As Joplin, Obsidian's plug-ins, Jekyll, Hugo, Dendron and their like name them. The first that is there counts. */
const keys = {
  created: ["created", "created_at", "createdat", "date created", "date_created", "creation date", "date"],
  updated: [
    ...["updated", "updated_at", "updatedat", "modified", "date modified", "date_modified", "modification date"],
    ...["lastmod", "last_modified", "last_modified_at", "last_updated"],
  ],
};

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const days = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /^(?:[a-z]+,? )?(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/,
  /^(?:[a-z]+,? )?(?<day>\d\d?)(?:st|nd|rd|th)? (?<month>[a-z]{3})[a-z]*\.?,? (?<year>\d{4})/,
];
const clock =
  /^(?:(?:t|,? +)(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?([ap]m)? ?(?:z|utc|gmt)?(?:([+-])(\d\d?):?(\d\d)?)?)?$/;

/** A time without a zone is in UTC, as in YAML. `01/02/2024` could be either month, and is not read. */
function parseDate(written: string): number | undefined {
  if (/^\d{10}(?:\d{3})?$/.test(written)) return Number(written.padEnd(13, "0"));
  const text = written.slice(0, 100).toLowerCase();
  const date = days.map((pattern) => pattern.exec(text)).find(Boolean);
  const time = date && clock.exec(text.slice(date[0].length));
  if (!date?.groups || !time) return undefined;
  const { year, month = "", day } = date.groups;
  const [, hour = 0, minute = 0, second = 0, fraction = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = time;
  const monthIndex = months.includes(month) ? months.indexOf(month) : Number(month) - 1;
  const midnight = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  if (midnight.getUTCMonth() !== monthIndex || Number(hour) > 24 || Number(minute) > 59) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  const zone = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === "-" ? -1 : 1);
  return (
    Number(midnight) +
    Math.round(((hours * 60 + Number(minute) - zone) * 60 + Number(second) + Number(fraction)) * 1000)
  );
}

/** Tools that keep no times write the start of 1970 or, in a zip, of 1980. */
const earliestFileTime = Date.UTC(1980, 0, 3);

/** When a file was saved, unless its time says nothing. */
export const savedAt = (modified = 0) =>
  modified >= earliestFileTime && modified <= Date.now() ? Math.floor(modified) : undefined;

export const isoOf = (time?: number) => (time === undefined ? undefined : new Date(time).toISOString());

export interface StatedDates {
  created?: string;
  updated?: string;
}

export function datesIn(block?: FrontMatter): StatedDates {
  const first = (names: string[]) => names.map((name) => textOf(block, name)).find(Boolean);
  return { created: first(keys.created), updated: first(keys.updated) };
}

/** A time with no zone, or from another clock, may be a little ahead. The server takes it for now. */
const aheadAtMost = 24 * 3600 * 1000;

const unread =
  "A date in its front matter is unclear or in the future, so the file's own time was used. Write dates as 2024-01-31.";

/** The stated dates, else the file's. Nothing was updated before it was created, so the file's time gives way. */
export function datesOf(stated: StatedDates, modified?: number) {
  const [created, updated] = [stated.created, stated.updated].map((text) => {
    const time = text ? parseDate(text) : undefined;
    return time !== undefined && time >= 0 && time <= Date.now() + aheadAtMost ? time : undefined;
  });
  const saved = savedAt(modified);
  const known = [created, updated ?? saved].filter((time) => time !== undefined);
  const isUnread = (stated.created && created === undefined) || (stated.updated && updated === undefined);
  const last = known.length > 0 ? Math.max(...known) : undefined;
  return {
    created_at: isoOf(created ?? (last === undefined ? undefined : Math.min(last, saved ?? last))),
    updated_at: isoOf(last),
    note: isUnread ? unread : undefined,
  };
}
