import type { Match } from "@/db/search/engine";
import type { Token } from "./occurrences";
import { fits, type Query, type Word } from "./query";
import type { Evidence } from "./score";
import {
  inLabel,
  joinedRunOf,
  neighbourHash,
  prominent,
  runOf,
  runsOf,
  runTerms,
  startingWith,
  wholeLabel,
} from "./terms";

/** Items that come before all of the next tier, whatever their scores. */
export interface Tier {
  /** May let through more than belong. */
  match: Match;
  belongs(item: Evidence): boolean;
  /** Where there are too many to score, these find the ones that are likely to score best. Each implies `match`. */
  favoured: Match[];
}

/** More would narrow nothing down. */
const mostRuns = 8;

function all(...parts: Match[]): Match {
  const flat = parts.flatMap((part) => ("all" in part ? part.all : part));
  const distinct = [...new Map(flat.map((part) => [JSON.stringify(part), part])).values()];
  return distinct.length === 1 ? (distinct[0] as Match) : { all: distinct };
}

const any = (...parts: Match[]): Match => (parts.length === 1 ? (parts[0] as Match) : { any: parts });

const whole = ({ spellings }: Word, sign = "") => any(...spellings.map((spelling) => ({ term: sign + spelling })));

const asTyped = (word: Word, sign = "") =>
  word.isOpen ? any(...word.spellings.map((spelling) => startingWith(spelling, sign))) : whole(word, sign);

/** Terms that every item with this phrase has. */
function runsIn(tokens: Token[]): Match[] {
  const hashes = tokens.map(({ word }) => neighbourHash(word));
  const runs = tokens.flatMap((token, index): Match[] => {
    const [previous, first, second, third] = [tokens[index - 1], hashes[index - 1], hashes[index], hashes[index + 1]];
    if (!previous || first === undefined || second === undefined || token.isPaired) return [];
    const numbers = third === undefined ? runsOf(first, second) : [runOf(first, second, third)];
    const pair = previous.isCharacter && token.isCharacter ? [previous.word + token.word] : [];
    return [any(...[...runTerms(numbers).split(" "), ...pair].map((term) => ({ term })))];
  });
  return runs.slice(0, mostRuns);
}

/** Terms that every item with these identifiers has. */
function jointsIn(tokens: Token[]): Match[] {
  const joints = tokens.flatMap(({ word, joint }, index) => {
    const previous = tokens[index - 1]?.word;
    return previous && joint
      ? { term: runTerms([joinedRunOf(neighbourHash(previous), neighbourHash(word), joint)]) }
      : [];
  });
  return joints.slice(0, mostRuns);
}

/** Words of five letters and more weigh at least this. */
const longWord = 0.5;

/** Best first. An item that matches belongs to exactly one. */
export function tiersOf({ words, tokens, quoted, wholes }: Query): Tier[] {
  if (words.length === 0) return [];
  const isOpen = words.some((word) => word.isOpen);
  const [runs, joints, runsSoFar] = [runsIn(tokens), jointsIn(tokens), runsIn(tokens.slice(0, -1))];
  const heaviest = Math.max(...words.map(({ weight }) => weight));
  const telling = words.filter(({ weight }) => weight >= heaviest / 2);

  const complete = all(...words.map((word) => whole(word)));
  const unfinished = { only: all(...words.map((word) => asTyped(word))), unless: complete };
  const labelled = all(...words.map((word) => asTyped(word, inLabel)));
  const wholeInLabel = all(...words.map((word) => whole(word, inLabel)));
  const partlyInLabel = all(complete, any(...telling.map((word) => whole(word, inLabel))));
  const standsOut = all(...words.map((word) => whole(word, telling.includes(word) ? prominent : "")));
  // Short words are slow to look up, as most items have them. Several runs say more, and the sketch checks the rest.
  const long = words.filter(({ weight }) => weight >= longWord);
  const needed = (runs.length > 1 ? long : words).map((word) => whole(word));
  const having = (parts: Match[]) => ({
    match: all(...parts, ...needed),
    favoured: [[wholeInLabel], [...needed, ...telling.map((word) => whole(word, prominent))]].map((more) =>
      all(...parts, ...more),
    ),
  });

  const isLabelled = ({ labels }: Evidence) => words.every((word) => labels.words.some((other) => fits(word, other)));
  const isLabel = ({ labels }: Evidence) =>
    wholes.some((typed) => labels.wholes.includes(typed)) &&
    words.every(({ spellings }) => spellings.some((spelling) => labels.words.includes(spelling)));
  const startsLabel = (item: Evidence) =>
    wholes.some((typed) => item.labels.wholes.some((label) => label.startsWith(typed))) && isLabelled(item);
  const isExact = ({ phrases }: Evidence) => joints.length > 0 && phrases.some((phrase) => phrase.isExact);
  const isPhrase = ({ phrases }: Evidence) => phrases.length > 0;

  const first: (Tier | false)[] = [
    {
      match: all(any(...wholes.map((typed) => ({ term: wholeLabel + typed }))), wholeInLabel),
      belongs: isLabel,
      favoured: [],
    },
    {
      match: all(any(...wholes.map((typed) => startingWith(typed, wholeLabel))), labelled),
      belongs: (item) => startsLabel(item) && !isLabel(item),
      favoured: [],
    },
    joints.length > 0 && { ...having([...runs, ...joints]), belongs: (item) => isExact(item) && !startsLabel(item) },
    tokens.length > 1 && { ...having(runs), belongs: (item) => isPhrase(item) && !isExact(item) && !startsLabel(item) },
  ];
  const withoutPhrase: (Tier | false)[] = [
    {
      match: labelled,
      belongs: (item) => !isPhrase(item) && !startsLabel(item),
      favoured: isOpen ? [wholeInLabel] : [],
    },
    {
      match: complete,
      belongs: (item) => !isPhrase(item) && !isLabelled(item),
      favoured: [
        ...(words.length < 3 || long.length > 0 ? [standsOut] : []),
        ...(words.length > 1 && long.length > 0 ? [partlyInLabel] : []),
        ...(joints.length > 0 ? [all(complete, ...joints)] : []),
      ],
    },
    isOpen && {
      match: unfinished,
      belongs: (item) => !isLabelled(item),
      favoured: runsSoFar.length > 0 ? [all(unfinished, ...runsSoFar)] : [],
    },
  ];

  const isAllQuoted = tokens.length > 1 && quoted[0]?.length === tokens.length;
  const quotedRuns = quoted.flatMap(runsIn).slice(0, mostRuns);
  return (isAllQuoted ? first : [...first, ...withoutPhrase])
    .filter((tier) => tier !== false)
    .map(({ match, belongs, favoured }) => ({
      match: all(match, ...quotedRuns),
      belongs: (item) => belongs(item) && quoted.every((phrase) => item.occurrences.phrases(phrase).length > 0),
      favoured: favoured.map((match) => all(match, ...quotedRuns)),
    }));
}
