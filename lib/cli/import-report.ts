import type { OverlapLocation } from "@/lib/transfer/locate-overlaps";
import {
  byNote,
  byReason,
  type FileResult,
  missingSummaryOf,
  overlapOf,
  type Report,
  summaryOf,
  unreadNameOf,
} from "@/lib/transfer/report";

/** A file's name must not be able to send commands to the terminal. */
export const printable = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");

const excerptCharacters = 100;

function excerpt(text: string): string {
  const characters = [
    ...text
      .trim()
      .slice(0, excerptCharacters * 4)
      .replace(/\s+/g, " "),
  ];
  const cut = characters.length > excerptCharacters ? "…" : "";
  return characters.length === 0 ? "(nothing)" : characters.slice(0, excerptCharacters).join("") + cut;
}

export const overlapLines = ({ where, mine, theirs }: OverlapLocation) => [
  `    ${where}`,
  `      in the file: ${excerpt(mine)}`,
  `      in Keepboth: ${excerpt(theirs)}`,
];

function sourceLines(file: FileResult): string[] {
  const places = (overlapOf(file)?.locations ?? []).flatMap(overlapLines);
  const isElsewhere = file.storedAt && !`/${file.path}`.endsWith(`/${file.storedAt}`);
  return [`  ${file.path}${isElsewhere ? ` → ${file.storedAt}` : ""}`, ...places];
}

const storedLines = ({ storedAt, title }: FileResult) => [`  ${storedAt}${title ? `  ${JSON.stringify(title)}` : ""}`];

const missingLines = (file: FileResult) => [
  ...storedLines(file),
  ...(file.missing ?? []).map(({ target, isPicture }) => `    ${isPicture ? "picture" : "link"}: ${target}`),
];

function adviceOn(files: FileResult[]): string {
  if (files.some(unreadNameOf)) {
    return " Name their encoding with --encoding, such as shift_jis (Japanese), gbk or big5 (Chinese), euc-kr (Korean), cp866 (Russian) or cp437 (Western).";
  }
  return files.some(overlapOf)
    ? " Import it in the app to choose what stays, or make these places agree and import it again."
    : "";
}

const section = (heading: string, files: FileResult[], linesOf: (file: FileResult) => string[]) =>
  files.length === 0 ? "" : [heading, ...files.flatMap(linesOf)].map((line) => `${printable(line)}\n`).join("");

const explained = (heading: string, groups: [text: string, files: FileResult[]][]) =>
  groups.map(([text, files]) => section(`${heading}: ${text}${adviceOn(files)}`, files, sourceLines)).join("");

/** What needs attention comes last, where it is still on the screen after ten thousand pages. */
export function printReport(report: Report, { quiet = false }) {
  const { files, stopped, unchecked } = report;
  const imported = Object.entries({ created: "Created:", updated: "Updated:", unchanged: "Unchanged:" });
  for (const [kind, heading] of quiet ? [] : imported) {
    process.stdout.write(
      section(
        heading,
        files.filter((file) => file.kind === kind),
        storedLines,
      ),
    );
  }
  process.stdout.write(
    section(
      "Missing links and pictures:",
      files.filter((file) => file.missing),
      missingLines,
    ),
  );
  process.stdout.write(explained("Skipped", byReason(report, "skipped")) + explained("Note", byNote(report)));
  process.stderr.write(explained("Not imported", byReason(report, "failed")));
  if (stopped ?? unchecked) console.error(stopped ?? unchecked);
  console.log([missingSummaryOf(report), summaryOf(report)].filter(Boolean).join("\n"));
}
