import { pathKey } from "@/lib/paths";
import type { LocalFile, Pair, Remote } from "../types";
import type { Action, ActionOf, Plan, Survey } from "./actions";
import { followFiles } from "./follow-files";
import { Occupants } from "./occupants";
import { nameTaken, planMoves } from "./plan-moves";
import { planPair } from "./plan-pair";

const sameName =
  "Its name differs from another file's only in case or accents, so Keepboth cannot hold both. Rename it.";

function take<Kind extends Action["kind"]>(plan: Plan, kind: Kind) {
  const taken = plan.actions.filter((action): action is ActionOf<Kind> => action.kind === kind);
  plan.actions = plan.actions.filter((action) => action.kind !== kind);
  return taken;
}

/** What each side holds, by ref where there is one, once the `leaving` have gone. */
function occupantsOf(survey: Survey, found: Map<Pair, LocalFile>, leaving: Action[]) {
  const refsOf = (side: string) =>
    new Set<string>(leaving.flatMap((one) => (one.kind.endsWith(side) && "pair" in one && one.pair?.ref) || []));
  const [leavingHere, leavingThere] = [refsOf("-here"), refsOf("-there")];
  const refs = new Map([...found].map(([{ ref }, file]) => [file, ref]));
  const [here, there] = [new Occupants<string>(), new Occupants<string>()];
  for (const file of survey.files.values()) {
    const name = refs.get(file) ?? `/${file.path}`;
    if (!leavingHere.has(name)) here.add(file.path, name);
  }
  for (const { ref, path } of survey.remotes.values()) if (!leavingThere.has(ref)) there.add(path, ref);
  return { here, there };
}

/** Files and remotes that belong to no pair are paired by path, or else made on the other side. */
function planNew(
  survey: Survey,
  plan: Plan,
  creations: ActionOf<"create-there">[],
  remotes: Remote[],
  { here, there }: ReturnType<typeof occupantsOf>,
) {
  // Where the team's and a private one share a path, the team's has it.
  const unpaired = new Set(remotes.toSorted((a, b) => Number(a.isPrivate) - Number(b.isPrivate)));
  const byKey = new Map([...unpaired].reverse().map((remote) => [pathKey(remote.path), remote]));
  const pairedRefs = new Set(survey.pairs.map(({ ref }) => ref));
  const created = new Set(creations.map(({ file }) => file));
  const others = [...survey.files.values()].filter((file) => !created.has(file));
  const seen = new Set(others.map(({ path }) => pathKey(survey.remotePathOf(path))));
  for (const creation of creations) {
    const { file, replaces } = creation;
    const key = pathKey(survey.remotePathOf(file.path));
    const [remote, occupant] = [byKey.get(key), there.inWayOf(key)];
    const trashed = remote || replaces ? undefined : survey.trashedWith(file);
    const isTwin = seen.has(key);
    seen.add(key);
    if (isTwin) plan.problems.push({ path: file.path, reason: sameName });
    else if (remote) {
      unpaired.delete(remote);
      if (survey.placeOf(remote).path === undefined) plan.leftOut.push(file.path);
      else plan.actions.push(replaces ? { kind: "forget", pair: replaces } : { kind: "reconcile", file, remote });
    } else if (occupant) plan.problems.push({ path: file.path, reason: nameTaken });
    else if (trashed && !pairedRefs.has(trashed.ref) && !survey.remotes.has(trashed.ref)) {
      pairedRefs.add(trashed.ref);
      plan.actions.push({ kind: "untrash", pair: { ...trashed, path: file.path, isRenamed: true }, file });
    } else plan.actions.push(creation);
  }
  for (const remote of unpaired) {
    const place = survey.placeOf(remote);
    if (place.path === undefined) continue;
    const reason = place.problem ?? (here.inWayOf(place.path) && nameTaken);
    if (reason) plan.problems.push({ path: place.path, reason });
    else {
      const path = here.spell(place.path);
      here.add(path, remote.ref);
      plan.actions.push({ kind: "create-here", remote, path });
    }
  }
}

/** What would bring the two sides into step. It reads and writes nothing. */
export function planSync(survey: Survey): Plan {
  const plan: Plan = { updated: [], actions: [], waiting: [], problems: [], leftOut: [] };
  const seen = survey.pairs.filter(({ path }) => survey.files.has(path) || !survey.isUnseen(path));
  const found = followFiles(seen, survey.files, survey.texts);
  for (const pair of seen) planPair(survey, plan, pair, found.get(pair));

  const known = new Set(survey.pairs.map(({ ref }) => ref));
  for (const action of plan.actions) if (action.kind === "forget") known.delete(action.pair.ref);
  const followed = new Set(found.values());
  const remotes = [...survey.remotes.values()].filter(({ ref }) => !known.has(ref));
  const files = [...survey.files.values()].filter((file) => !followed.has(file));
  const creations = [...take(plan, "create-there"), ...files.map((file) => ({ kind: "create-there", file }) as const)];
  const [movesHere, movesThere] = [take(plan, "move-here"), take(plan, "move-there")];
  const deletions = plan.actions.filter(({ kind }) => kind.startsWith("delete-"));

  if (movesHere.length + movesThere.length > 0) {
    const { here, there } = occupantsOf(survey, found, deletions);
    planMoves(
      plan,
      movesHere.map((move) => ({ ...move, to: here.spell(move.to) })),
      here,
    );
    planMoves(plan, movesThere, there);
  }
  if (creations.length + remotes.length > 0) {
    const moves = [...plan.actions, ...plan.waiting].filter(({ kind }) => kind.startsWith("move-"));
    planNew(survey, plan, creations, remotes, occupantsOf(survey, found, [...deletions, ...moves]));
  }
  return plan;
}
