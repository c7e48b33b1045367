import type { Match, Term } from "./engine";

interface Syntax {
  term(term: Term): string;
  and: string;
  or: string;
  andNot: string;
}

/** Writes a match in an engine's query language. */
export function express(match: Match, syntax: Syntax): string {
  if ("term" in match) return syntax.term(match);
  const join = (parts: Match[], operator: string) => `(${parts.map((part) => express(part, syntax)).join(operator)})`;
  if ("all" in match) return join(match.all, syntax.and);
  return "any" in match ? join(match.any, syntax.or) : join([match.only, match.unless], syntax.andNot);
}

export function termsIn(match: Match): Term[] {
  if ("term" in match) return [match];
  return ("all" in match ? match.all : "any" in match ? match.any : [match.only, match.unless]).flatMap(termsIn);
}
