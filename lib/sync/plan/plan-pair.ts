import { type Absence, isPage, type LocalFile, type Pair, type Remote } from "../types";
import type { Action, Plan, Survey } from "./actions";

const gone = {
  trashed: "in the trash",
  deleted: "deleted or moved away in Keepboth",
  withdrawn: "erased, or no longer shared with you",
};

function planAbsent(survey: Survey, plan: Plan, pair: Pair, file: LocalFile, absence: Absence) {
  const isEdited = file.hash !== pair.hash || pair.isRenamed;
  const isWithheld = absence === "withdrawn";
  // Keeping a whole folder is for overlaps and restores, and must not bring back what someone has withdrawn.
  const isKept = survey.isKept(file.path, { byName: isWithheld });
  if (!isEdited && absence in gone) {
    const why = gone[absence as keyof typeof gone];
    plan.actions.push({ kind: "delete-here", pair, why, isTrashed: absence === "trashed", isWithheld });
  } else if (absence === "trashed" || absence === "trashed-in-backup")
    plan.actions.push({ kind: "untrash", pair, file });
  else if (absence === "deleted" || absence === "not-in-backup" || isKept) {
    plan.actions.push({ kind: "create-there", file, replaces: pair });
  } else {
    // Sending it as new could show the team what its owner has made private.
    const cause = isWithheld ? `was ${gone.withdrawn}` : "is missing from Keepboth, or hidden from you";
    const reason = `It ${cause}. Delete the file to let it go, or keep it to send it as new.`;
    plan.problems.push({ path: file.path, reason, choices: ["mine"] });
  }
}

const madePrivate = "Its page is private, so your edits were not sent. Add --private to sync it, or delete the file.";

function planPresent(survey: Survey, plan: Plan, pair: Pair, file: LocalFile, remote: Remote) {
  const place = survey.placeOf(remote);
  const isEdited = file.hash !== pair.hash || pair.attempts !== undefined;
  const isBehind = remote.version !== pair.version;
  const add = (action: Action) => plan.actions.push(action);
  if (place.path === undefined) {
    if (place.isPrivate && isEdited) plan.problems.push({ path: file.path, reason: madePrivate });
    else if (place.isPrivate) add({ kind: "delete-here", pair, why: place.why, keepsCopy: isBehind, isWithheld: true });
    // An edit still reaches it, and a restored backup is noticed, before the file goes.
    else if (isEdited || isBehind) add({ kind: "reconcile", pair, file, remote });
    else if (pair.isRenamed) add({ kind: "move-there", pair, remote, to: survey.remotePathOf(pair.path) });
    else add({ kind: "delete-here", pair, why: place.why });
    return;
  }
  if (isEdited || isBehind) add({ kind: "reconcile", pair, file, remote });
  const isInPlace = place.path.normalize() === pair.path.normalize();
  const hasMoved = pair.isRenamed || remote.path !== pair.remotePath;
  if (isInPlace || !hasMoved) {
    const next = { ...pair, remotePath: remote.path, isRenamed: undefined, isPrivate: remote.isPrivate };
    if (!isEdited && !isBehind && (hasMoved || pair.isPrivate !== remote.isPrivate)) plan.updated.push(next);
  } else if (pair.isRenamed) add({ kind: "move-there", pair, remote, to: survey.remotePathOf(pair.path) });
  else if (place.problem) plan.problems.push({ path: place.path, reason: place.problem });
  else add({ kind: "move-here", pair, remote, to: place.path });
}

/** What becomes of something that has been synced before. A deletion on one side never beats a change on the other. */
export function planPair(survey: Survey, plan: Plan, last: Pair, file: LocalFile | undefined) {
  const remote = survey.remotes.get(last.ref);
  const absence = survey.absences.get(last.ref) ?? "unexplained";
  if (file) {
    const isRenamed = last.isRenamed || file.path.normalize() !== last.path.normalize() || undefined;
    const pair = file.path === last.path ? last : { ...last, path: file.path, isRenamed };
    if (pair !== last) plan.updated.push(pair);
    if (remote) planPresent(survey, plan, pair, file, remote);
    else planAbsent(survey, plan, pair, file, absence);
  } else if (!remote || survey.placeOf(remote).path === undefined) {
    const isWithheld = remote ? remote.isPrivate : absence === "withdrawn";
    plan.actions.push({ kind: "forget", pair: last, isTrashed: !remote && absence === "trashed", isWithheld });
  } else if (remote.version === last.version && (isPage(last) || remote.path === last.remotePath)) {
    plan.actions.push({ kind: "delete-there", pair: last, remote });
  } else plan.actions.push({ kind: "forget", pair: last, note: "deleted here, but changed in Keepboth" });
}
