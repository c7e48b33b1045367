import type { StaleProblem } from "@/lib/contract/problem-details";
import type { Refusal } from "@/lib/contract/refusal";
import { type Block, clipped } from "./tool";

// A use case words its refusal for a program that speaks HTTP. An agent has tools instead, and little room.

const mostOverlaps = 5;
const longestSide = 800;

function adviceOnStale({ current_version, deleted, conflicts }: StaleProblem): Block[] {
  if (deleted) return ["Nothing was written: the page is now in the trash. Use `create` to keep your text."];
  if (!conflicts)
    return ["Nothing was written: someone has just moved the page. Find it with `search`, and try again."];
  const overlaps = conflicts.slice(0, mostOverlaps).map(({ field, base, mine, theirs }) => ({
    field,
    you_read: clipped(base, longestSide),
    yours: clipped(mine, longestSide),
    theirs: clipped(theirs, longestSide),
  }));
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
    return [`${cause} Before you repeat a write, check with \`history\` that it was not saved.`];
  }
  if (problem === "forbidden") return [`${message} Tell the user, since trying again will not help.`];
  return [
    message
      .replace("its outline", "the `sections` that `read` lists")
      .replace(/(GET|POST to its) \/.*$/, "Find the page with `search` or `list`."),
  ];
}
