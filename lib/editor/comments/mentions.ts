import type { Person } from "@/lib/contract/accounts";

const mostOffered = 6;

const fold = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ");

/** An @ that is in no address, and what has been typed after it. */
const opening = /(?:^|[^\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}_/`])([@＠])((?:[^\s@＠][^\n@＠]{0,60})?)$/u;

/** Those with a word of their name, or their address, that starts like this. */
export function matchingPeople(people: Person[], typed: string) {
  const start = fold(typed);
  return people.filter(({ name, email }) => ` ${fold(name)}`.includes(` ${start}`) || fold(email).startsWith(start));
}

/** The people to offer for the mention that ends at the caret, and where it starts. */
export function offerAt(text: string, caret: number, people: Person[]) {
  const typed = opening.exec(text.slice(Math.max(0, caret - 70), caret))?.[2];
  const offered = typed === undefined ? [] : matchingPeople(people, typed).slice(0, mostOffered);
  return offered.length > 0 ? { from: caret - (typed?.length ?? 0) - 1, offered } : undefined;
}

/** What mentions this person and nobody else. */
export function mentionOf(person: Person, people: Person[]) {
  const isShared = people.some(({ id, name }) => id !== person.id && fold(name.trim()) === fold(person.name.trim()));
  return `@${isShared ? person.email : person.name.trim()}`;
}
