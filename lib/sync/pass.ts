import { setTimeout } from "node:timers/promises";
import { inParallel } from "./in-parallel";
import { type Action, type Plan, pathOf, type Survey } from "./plan/actions";
import { refuseMassDeletion } from "./plan/deletions";
import { planSync } from "./plan/plan";
import { choiceFor } from "./steps/context";
import { createsPage, LeftOut } from "./steps/create";
import { clearSettledOverlaps } from "./steps/overlaps";
import { isOvertaken, perform, reasonFor } from "./steps/perform";
import { findOwners, type OwnerOf } from "./steps/private-files";
import { withoutWrites } from "./suggesting/unsuggestable";
import { type Session, takeSurvey } from "./survey";
import { type Done, type Problem, unsynced } from "./types";

export interface PassOptions {
  allowDeletions?: boolean;
  /** The deletions that count towards the limit. The pass adds its own. */
  deletions?: Action[];
  /** How long a file must stay away to count as deleted. Some editors, and git, remove one before they write it. */
  graceMilliseconds?: number;
  signal?: AbortSignal;
  onDone?(done: Done): void;
}

export interface PassResult {
  problems: Problem[];
  /** Private files that were not sent. */
  leftOut: string[];
  /** Symbolic links and special files. */
  links: string[];
  synced: number;
  /** Those of them with changes that are suggested, or about to be. */
  undecided: number;
}

const phases: Action["kind"][] = [
  "forget",
  "untrash",
  "reconcile",
  "delete-there",
  "delete-here",
  "move-there",
  "move-here",
  "create-here",
  "create-there",
];

/** New files come after new pages, which decide who may see them. */
const phaseOf = (action: Action) =>
  phases.indexOf(action.kind) + (action.kind === "create-there" && !createsPage(action) ? 1 : 0);

const keyOf = (action: Action) => `${action.kind} ${"remote" in action ? action.remote.ref : pathOf(action)}`;

/** How often one step is taken in a pass, so that a page which never rests does not hold the pass for ever. */
const mostTries = 4;

const restless = "It kept changing while it was being synced. Run sync again.";

/** Plans, takes the first phase of the plan, and looks again, until the sides agree or the rest needs a person. */
export class Pass {
  private readonly tries = new Map<string, number>();
  private readonly problems = new Map<string, Problem>();
  private readonly leftOut: string[] = [];
  private readonly deletions: Action[];

  constructor(
    private readonly session: Session,
    private readonly options: PassOptions = {},
  ) {
    this.deletions = options.deletions ?? [];
  }

  async run(): Promise<PassResult> {
    const { session, options } = this;
    for (const path of session.isDryRun ? [] : session.writer.recover()) {
      options.onDone?.({ verb: "kept", path, note: "saved just as sync replaced the file" });
    }
    for (let missing = new Set<string>(); ; ) {
      options.signal?.throwIfAborted();
      const { survey, scan } = await takeSurvey(session);
      const planned = planSync(survey);
      const plan = session.settings.suggests ? withoutWrites(planned, (path) => choiceFor(session, path)) : planned;
      if (!options.allowDeletions) refuseMassDeletion(plan.actions, survey.pairs.length, this.deletions);
      const due = plan.actions.filter((action) => (this.tries.get(keyOf(action)) ?? 0) < mostTries);
      const deleted = due.filter(({ kind }) => kind === "delete-there" || kind === "forget").map(keyOf);
      if (!session.isDryRun && deleted.some((key) => !missing.has(key))) {
        missing = new Set([...missing, ...deleted]);
        await setTimeout(options.graceMilliseconds ?? 300);
        continue;
      }
      // All at once, or a kill would leave two files of a swap under one name.
      session.state.records.together(() => {
        for (const pair of plan.updated) session.state.save({ pair });
      });
      const first = due.reduce((least, action) => Math.min(least, phaseOf(action)), Number.POSITIVE_INFINITY);
      const now = session.isDryRun ? [...due, ...plan.waiting] : due.filter((action) => phaseOf(action) === first);
      await this.performAll(now, survey, plan);
      if (now.length > 0 && !session.isDryRun) continue;

      const unreadable = new Set(scan.problems.map(({ path }) => path));
      const links = [...scan.unusable].filter((path) => !unreadable.has(path));
      const problems = this.finish(survey, plan, scan.problems);
      const [synced, undecided] = [session.state.pairs.size, plan.actions.filter(this.isUndecided).length];
      return { problems, links, leftOut: [...plan.leftOut, ...this.leftOut], synced, undecided };
    }
  }

  /** Such a file differs from its page until a reviewer has decided, so its step is planned every time. */
  private isUndecided = (action: Action) => {
    const { settings, state } = this.session;
    const isDiffering = action.kind === "reconcile" && state.pairs.get(action.remote.ref)?.hash === unsynced;
    return settings.suggests === true && isDiffering && !this.problems.has(keyOf(action));
  };

  private async performAll(actions: Action[], survey: Survey, plan: Plan) {
    const files = actions.flatMap((one) => (one.kind === "create-there" && !createsPage(one) ? one.file : []));
    const ownerOf: OwnerOf = files.length > 0 ? findOwners(this.session, survey, files, plan.leftOut) : () => undefined;
    await inParallel(actions, async (action) => {
      this.options.signal?.throwIfAborted();
      const [key, path] = [keyOf(action), pathOf(action)];
      this.tries.set(key, (this.tries.get(key) ?? 0) + 1);
      this.problems.delete(key);
      try {
        const outcome = await perform(this.session, action, ownerOf, (done) => this.options.onDone?.(done));
        if (this.isUndecided(action)) this.tries.set(key, mostTries);
        if (action.kind.startsWith("delete-")) this.deletions.push(action);
        if (outcome && "reason" in outcome) this.giveUp(key, outcome);
        else if (outcome) this.options.onDone?.(outcome);
      } catch (error) {
        if (error instanceof LeftOut) {
          this.tries.set(key, mostTries);
          this.leftOut.push(path);
        } else if (isOvertaken(error)) this.problems.set(key, { path, reason: restless });
        else this.giveUp(key, { path, reason: reasonFor(error) });
      }
    });
  }

  private giveUp(key: string, problem: Problem) {
    this.tries.set(key, mostTries);
    this.problems.set(key, problem);
  }

  private finish(survey: Survey, plan: Plan, unreadable: Problem[]): Problem[] {
    const { session } = this;
    // A file may have moved since its step failed, and a step that is no longer planned is no longer a problem.
    const failed = [...plan.actions, ...plan.waiting].flatMap((action) => this.problems.get(keyOf(action)) ?? []);
    const all = [...unreadable, ...plan.problems, ...failed];
    const problems = [...new Map(all.map((problem) => [`${problem.path} ${problem.reason}`, problem])).values()];
    if (session.isDryRun) return problems;
    clearSettledOverlaps(session, problems, this.options.onDone);
    if (survey.absences.size === 0) session.settings.cursor = session.listing.cursor;
    session.state.settings = session.settings;
    return problems.sort((a, b) => a.path.localeCompare(b.path, "en"));
  }
}
