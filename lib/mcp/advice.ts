import type { StaleProblem } from "@/lib/contract/problem-details";
import type { Refusal } from "@/lib/contract/refusal";
import { type Block, clipped, startOf } from "./tool";

// A use case words its refusal for a program that speaks HTTP. An agent has tools instead, and little room.

const mostOverlaps = 5;
const longestSide = 800;
const leadIn = 100;

/** Cut from their start, the sides of a long overlap would often look the same. */
function excerpts(base: string, theirs: string) {
  let same = 0;
  while (same < base.length && base[same] === theirs[same]) same++;
  const isLong = Math.max(base.length, theirs.length) > longestSide;
  const from = isLong ? startOf(base, Math.max(0, same - leadIn)).length : 0;
  return [base, theirs].map((side) => (from > 0 ? "…" : "") + clipped(side.slice(from), longestSide));
}

function adviceOnStale({ current_version, deleted, conflicts }: StaleProblem): Block[] {
  if (deleted) return ["Nothing was written: the page is now in the trash. Use `create` to keep your text."];
  if (!conflicts)
    return ["Nothing was written: someone has just moved the page. Find it with `search`, and try again."];
  const overlaps = conflicts.slice(0, mostOverlaps).map(({ field, base, mine, theirs }) => {
    const [read, saved] = excerpts(base, theirs);
    return { field, you_read: read, yours: clipped(mine, longestSide), theirs: saved };
  });
  return [
    "Nothing was written: your changes overlap with ones that were saved since your receipt. Call `read` again, make your changes to that text so that theirs are kept, and send them with the new receipt.",
    { current_version, overlaps, overlaps_not_shown: conflicts.length - overlaps.length || undefined },
  ];
}

export function adviceOn({ problem, message, extra: { members = {}, headers } }: Refusal): Block[] {
  if ("current_version" in members) return adviceOnStale(members as StaleProblem);
  if (problem === "path-taken") return [`${message} To change a page that is there, use \`edit\`.`];
  if (problem === "unavailable" || problem === "internal-error") {
    const cause = problem === "unavailable" ? `The server is busy. Wait ${headers?.["retry-after"]} seconds.` : message;
    return [
      `${cause} Before you repeat a write, check with \`history\`, \`suggestions\` or \`comments\` that it was not saved.`,
    ];
  }
  if (problem === "forbidden")
    return [`${message} Trying again will not help: tell the user, or use \`suggest\` or \`comment\`.`];
  return [
    message
      .replace("its outline", "the `sections` that `read` lists")
      .replace(/GET its item's \/(comments|suggestions) for/, "Call `$1` for")
      .replace(/(GET|POST to its) \/.*$/, "Find the page with `search` or `list`."),
  ];
}
