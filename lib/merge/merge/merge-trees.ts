import { bounds } from "../budget";
import { matchSide } from "../match/match";
import { mapSides, SIDES } from "../sides";
import { descendants, type Node } from "../tree";
import type { Side, Sides } from "../types";
import { askAboutAdditions, pairAdditions } from "./additions";
import { askAboutStructure, type Context } from "./clashes";
import { askAboutCopies } from "./copies";
import { Disputes } from "./disputes";
import { Placement } from "./placement";
import { Regrouping } from "./regrouping";
import { Runs } from "./runs";
import { mergeTexts } from "./texts";

/**
 * Matches three trees, and decides each node's place and text, or the question that they depend on. Gives nothing if
 * both sides changed too much.
 */
export function mergeTrees(trees: Sides<Node>): Context | undefined {
  for (const side of SIDES) matchSide(trees.base, trees[side], side);
  const nodes = mapSides(trees, (tree) => descendants(tree));
  const regrouping = new Regrouping(nodes);
  regrouping.leaveAdditionsBehind();
  const runs = new Runs(nodes);
  const changesOf = (side: Side) =>
    runs.departures[side].size +
    nodes[side].filter((node) => runs.arrivals.has(node) && node.parent?.match.base).length;
  if (SIDES.every((side) => changesOf(side) > bounds.changes)) return undefined;
  pairAdditions(nodes, runs);
  runs.gather();
  const disputes = new Disputes(runs);
  const context = { nodes, runs, regrouping, disputes, placement: new Placement(runs, regrouping, disputes) };
  askAboutStructure(context);
  askAboutCopies(context);
  askAboutAdditions(runs, disputes);
  mergeTexts(context);
  return context;
}
