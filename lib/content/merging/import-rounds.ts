import { hash } from "node:crypto";
import type { FileKey } from "@/db/queries/imports";
import type { Sides, Text } from "@/lib/merge";

// An exported file names the same version however often it is edited and imported. These rules find the text that its
// new edits start from: that version, or what the file held when it was last imported.

/** A file that was imported earlier from the same exported version. */
export interface Earlier {
  /** Undefined for a merge from before imports were recorded. */
  key?: FileKey;
  /** Undefined for another person's file, or one whose name is not known. */
  name?: string;
  isOwn: boolean;
  /** When the file had last been saved. */
  modified: number;
  /** One for each text that it has had. */
  digests: string[];
  text(): Promise<Text>;
}

export interface Round {
  exported: Text;
  file: Text & { name?: string; modified?: number };
  current: Text;
  /** The latest first. */
  earlier: Earlier[];
  /** Undefined where the sides overlap. */
  merge(sides: Sides<Text>): Promise<Text | undefined>;
}

export type Reading =
  { kind: "clear"; start: Text; continues?: Earlier; note?: string } | { kind: "ambiguous"; reason: string };

/** Each costs a few merges. A file's own earlier rounds come first. */
const mostCompared = 8;

export const isSame = (a?: Text, b?: Text) => a?.title === b?.title && a?.body === b?.body;

export const digestOf = ({ title, body }: Text) => hash("sha256", `${title}\0${body}`, "base64url").slice(0, 16);

/** A browser knows only the end of a path. */
const endsWithPath = (long: string, short: string) =>
  long === short || (!isWholePath(short) && long.endsWith(`/${short}`));
const isWholePath = (name = "") => name.startsWith("/");

const isNamed = ({ name }: Earlier, other?: string) =>
  name !== undefined && other !== undefined && (endsWithPath(name, other) || endsWithPath(other, name));

/** How many of the edits that `imported` made are in the file. */
async function shareOf(imported: Text, { exported, file, merge }: Round): Promise<"all" | "some" | "none"> {
  if (isSame(imported, exported) || isSame(imported, file)) return "all";
  if (isSame(file, exported)) return "none";
  if (isSame(await merge({ base: exported, mine: file, theirs: imported }), file)) return "all";
  const without = await merge({ base: imported, mine: exported, theirs: file });
  return without && !isSame(without, file) ? "some" : "none";
}

const exportAgain = "export the item again, and edit that file";

function whyAmbiguous(rival: Earlier, { file }: Round): string {
  const outcome = "Importing it could undo edits that were meant to stay, so nothing was written.";
  if (isNamed(rival, file.name) && file.modified !== undefined && file.modified < rival.modified) {
    return `It is older than the file of this name that you imported before. ${outcome} To go back to its text, save it once more and import it again.`;
  }
  const cause = "It may be a later state of that file, or a second copy.";
  if (rival.name === undefined || isNamed(rival, file.name)) {
    const whose = rival.isOwn ? "you" : "someone else";
    return `It differs from a file that ${whose} imported from the same export. ${cause} ${outcome} To be sure, ${exportAgain}.`;
  }
  return `It differs from ${rival.name}, which you imported from the same export. ${cause} ${outcome} Make the change in that file, or ${exportAgain}.`;
}

const notes = {
  takesBack:
    "It was read as a later state of the file of this name that you imported before, so what it dropped from that file is taken out. History can undo that.",
  staysIn: "Edits that came from another copy of the same export stay in.",
  changedSince: "These edits were imported before, and have been changed in Keepboth since. They were not made again.",
};

export async function readRound(round: Round): Promise<Reading> {
  const { exported, file, current, earlier, merge } = round;
  const mergeFrom = (base: Text) => merge({ base, mine: file, theirs: current });
  const mayBeLater = (other: Earlier) => file.modified === undefined || file.modified >= other.modified;
  const digest = digestOf(file);
  const hadThisText = (other: Earlier) => other.digests.includes(digest);
  const namesakes = earlier.filter((other) => isNamed(other, file.name));

  const compared = [];
  for (const other of [...new Set([...namesakes, ...earlier.filter(hadThisText), ...earlier])].slice(0, mostCompared)) {
    const text = await other.text();
    compared.push({ other, text, share: await shareOf(text, round), isNamesake: namesakes.includes(other) });
  }

  const extended = compared.find(({ share, text }) => share === "all" && !isSame(text, exported));
  const same = namesakes.length === 1 ? compared[0] : extended?.isNamesake ? extended : undefined;
  const isCopiedOver = same && !hadThisText(same.other) && !isSame(file, exported) && earlier.some(hadThisText);
  const continued = same && file.modified !== undefined && mayBeLater(same.other) && !isCopiedOver ? same : undefined;
  const start = (continued ?? extended)?.text ?? exported;
  const reading = { kind: "clear", start, continues: same?.other } as const;

  const isContested = !continued && compared.some(({ isNamesake, share }) => isNamesake && share !== "all");
  if (isSame(start, file) && !isSame(file, exported) && !isContested) {
    const afresh = (await mergeFrom(exported)) ?? current;
    return { ...reading, note: isSame(afresh, current) ? undefined : notes.changedSince };
  }
  if (continued) {
    const isSure = isWholePath(file.name) && isWholePath(continued.other.name);
    return { ...reading, note: isSure || continued.share === "all" ? undefined : notes.takesBack };
  }

  const result = compared.length > 0 && (await mergeFrom(start));
  // Overlaps go to a person, who sees what each choice does.
  if (!result) return reading;
  const writes = !isSame(result, current);
  let note: string | undefined;
  for (const { other, text, share, isNamesake } of compared) {
    // An old round's text would make edits again that a later round took back.
    if (writes && hadThisText(other)) return { kind: "ambiguous", reason: whyAmbiguous(other, round) };
    if (share === "all") continue;
    const isRelated = share === "some" ? writes || mayBeLater(other) : other.isOwn && mayBeLater(other) && !writes;
    if (!isNamesake && !isRelated && !mayBeLater(other)) continue;
    if (isSame(await mergeFrom(text), result)) continue;
    if (isNamesake || isRelated) return { kind: "ambiguous", reason: whyAmbiguous(other, round) };
    note = notes.staysIn;
  }
  return { ...reading, note };
}
