import { type Action, type Plan, pathOf } from "../plan/actions";
import type { Problem, Side } from "../types";

export const cannotSuggest = {
  creation: "A new file cannot be suggested. Have it created in Keepboth, or ignore it in .gitignore.",
  file: "Only a page's text can be suggested. Have the file replaced in Keepboth.",
};

const refusals: Partial<Record<Action["kind"], Omit<Problem, "path">>> = {
  "move-there": { reason: "A rename cannot be suggested. Have it renamed in Keepboth, or give it its old name." },
  "delete-there": { reason: "A deletion cannot be suggested. Have it deleted in Keepboth.", choices: ["theirs"] },
  untrash: { reason: "Its page is in the trash, so nothing can be suggested. Have it restored, or delete the file." },
};

/** Turns the moves, deletions and restores that a plan has for the workspace into problems. */
export function withoutWrites(plan: Plan, choiceFor: (path: string) => Side | undefined): Plan {
  const problems = [...plan.problems];
  function allowed(action: Action): Action | [] {
    const [refusal, path] = [refusals[action.kind], pathOf(action)];
    if (!refusal) return action;
    // Once it is forgotten, it comes down again as new.
    if (action.kind === "delete-there" && choiceFor(path) === "theirs") return { kind: "forget", pair: action.pair };
    problems.push({ path, ...refusal });
    return [];
  }
  return { ...plan, actions: plan.actions.flatMap(allowed), waiting: plan.waiting.flatMap(allowed), problems };
}
