import type { Person } from "@/lib/contract/accounts";
import type { Mention } from "@/lib/contract/comments";
import { invalidField } from "@/lib/contract/refusal";

type Named = Pick<Person, "id" | "name" | "email">;

const longestHandle = 300;

/** Decomposed, and with one sigma, so that the start of a name folds to the start of what the name folds to. */
const fold = (text: string) =>
  text.normalize("NFKD").toLowerCase().replaceAll("ς", "σ").replaceAll("’", "'").replace(/\s+/g, " ");

const prefixesOf = (handle: string) => Array.from({ length: handle.length }, (_, at) => handle.slice(0, at + 1));

/** Scripts in which a name is followed by the next word, or by a particle, without a space. */
const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const letter = String.raw`(?![${unspaced}])[\p{L}\p{N}\p{M}_]`;

/** An @ that is in no address, or else a span of code, which mentions nobody. */
const sign = new RegExp(String.raw`(?<!${letter}|/)[@＠]|\x60[^\x60\n]*\x60`, "gu");

/** What makes a name the start of something longer: `@adam`, `@ada-bot`, `@ada/tools`. */
const runsOn = new RegExp(`[-./@]?${letter}`, "uy");

/** Who answers to what. A first name, or the start of an address, counts only where it is nobody's whole name. */
function handlesOf(people: Named[]) {
  const index = (namesOf: (person: Named) => (string | undefined)[]) => {
    const handles = new Map<string, Set<Named>>();
    for (const person of people) {
      for (const name of namesOf(person)) {
        if (name) handles.set(fold(name), (handles.get(fold(name)) ?? new Set()).add(person));
      }
    }
    return handles;
  };
  const short = index(({ name, email }) => [name.trim().split(/\s/)[0], email.split("@")[0]]);
  return new Map([...short, ...index(({ name, email }) => [name.trim(), email])]);
}

/** Each `@` with the longest name after it. One that could be several people is refused. */
export function findMentions(text: string, people: Named[]): Mention[] {
  if (!/[@＠]/.test(text)) return [];
  const handles = handlesOf(people);
  const beginnings = new Set([...handles.keys()].flatMap(prefixesOf));
  const mentions: Mention[] = [];
  for (const { index: from, 0: found } of text.matchAll(sign)) {
    if (found.length > 1 || from < (mentions.at(-1)?.range[1] ?? 0)) continue;
    let match: { to: number; named: Named[] } | undefined;
    let to = from + 1;
    for (const character of text.slice(to, to + longestHandle)) {
      to += character.length;
      const handle = fold(text.slice(from + 1, to));
      if (!beginnings.has(handle)) break;
      const named = handles.get(handle);
      runsOn.lastIndex = to;
      if (named && !runsOn.test(text)) match = { to, named: [...named] };
    }
    if (!match) continue;
    const [person, ...namesakes] = match.named as [Named, ...Named[]];
    if (namesakes.length > 0) {
      const choices = match.named.map(({ email }) => `@${email}`).join(" or ");
      throw invalidField("text", `has ${text.slice(from, match.to)}, which could be several people. Write ${choices}`);
    }
    mentions.push({ user_id: person.id, name: person.name, range: [from, match.to] });
  }
  return mentions;
}
