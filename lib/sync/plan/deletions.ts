import { SyncRefused } from "../types";
import { type Action, pathOf } from "./actions";

const isMuch = (count: number, of: number) =>
  count > 100 || (count >= 5 && count > of / 4) || (count > 1 && count >= of);

export class TooManyDeletions extends SyncRefused {}

const sides = {
  "delete-there": ["from Keepboth, since they are gone from this folder", "Put them back"],
  "delete-here": ["from this folder, since they are gone from Keepboth's", "Restore them there"],
} as const;

const describe = (action: Action) => pathOf(action) + ("why" in action ? ` (${action.why})` : "");

/** An emptied or unmounted folder, or a wrong checkout, must not empty the other side. `earlier` counts towards it. */
export function refuseMassDeletion(actions: Action[], synced: number, earlier: Action[]) {
  for (const [kind, [where, undo]] of Object.entries(sides)) {
    const paths = actions.filter((action) => action.kind === kind).map(describe);
    const before = earlier.filter((action) => action.kind === kind).length;
    if (paths.length === 0 || !isMuch(paths.length + before, synced + before)) continue;
    throw new TooManyDeletions(
      `Stopped: this would delete ${paths.length} of ${synced} synced files ${where}, such as ${paths[0]}. ${undo}, or run once with --allow-deletions. With --dry-run too, that lists them.`,
    );
  }
}
