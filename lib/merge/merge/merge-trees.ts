import { matchSide } from "../match/match";
import { mapSides, SIDES } from "../sides";
import { descendants, type Node } from "../tree";
import type { Sides } from "../types";
import { askAboutAdditions, pairAdditions } from "./additions";
import { askAboutStructure, type Context } from "./clashes";
import { Disputes } from "./disputes";
import { Places } from "./places";
import { Regrouping } from "./regrouping";
import { Runs } from "./runs";
import { mergeTexts } from "./texts";

/** Matches three trees, and decides each node's place and text, or the question that they depend on. */
export function mergeTrees(trees: Sides<Node>): Context {
  for (const side of SIDES) matchSide(trees.base, trees[side], side);
  const nodes = mapSides(trees, (tree) => descendants(tree));
  const regrouping = new Regrouping(nodes);
  regrouping.leaveAdditionsBehind();
  const runs = new Runs(nodes);
  pairAdditions(nodes, runs);
  runs.gather();
  const disputes = new Disputes(runs);
  const context = { nodes, runs, regrouping, disputes, places: new Places(runs, regrouping, disputes) };
  askAboutStructure(context);
  askAboutAdditions(runs, disputes);
  mergeTexts(context);
  return context;
}
