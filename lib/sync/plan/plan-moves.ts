import { numberedPath } from "@/lib/paths";
import type { Ref } from "../types";
import type { ActionOf, Plan } from "./actions";
import type { Occupants } from "./occupants";

type Move = ActionOf<"move-here" | "move-there">;

export const nameTaken = "Keepboth and this folder have different things under this name. Rename one of them.";

function detourFor(move: Move, occupants: Occupants<string>): Move {
  const from = move.kind === "move-here" ? move.pair.path : move.remote.path;
  let number = 2;
  while (occupants.inWayOf(numberedPath(from, number))) number++;
  return { ...move, to: numberedPath(from, number), isDetour: true };
}

/** Orders one side's moves. Of those that wait for each other in a ring, as in a swap, one steps aside first. */
export function planMoves(plan: Plan, moves: Move[], occupants: Occupants<string>) {
  const byRef = new Map(moves.map((move) => [move.pair.ref, move]));
  const inWayOf = ({ to, pair }: Move) => occupants.inWayOf(to, pair.ref);
  const canMove = new Map<Move, boolean>();
  for (const first of moves) {
    const chain = new Set<Move>();
    let [move, isFree]: [Move | undefined, boolean] = [first, false];
    while (move && !canMove.has(move) && !chain.has(move)) {
      chain.add(move);
      isFree = inWayOf(move) === undefined;
      move = byRef.get(inWayOf(move) as Ref);
    }
    if (move && chain.has(move)) plan.actions.push(detourFor(move, occupants));
    const isPossible = move ? (canMove.get(move) ?? true) : isFree;
    for (const link of chain) canMove.set(link, isPossible);
  }
  for (const move of moves) {
    const path = move.kind === "move-here" ? move.to : move.pair.path;
    if (!canMove.get(move)) plan.problems.push({ path, reason: nameTaken });
    else if (inWayOf(move)) plan.waiting.push(move);
    else plan.actions.push(move);
  }
}
