/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel marks, the nukta. The breve of й makes a letter of its own. */
const accents =
  /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u093c]|\u0640|\p{DI}/gu;

const tableOf = (pairs: string) =>
  Object.fromEntries(pairs.split(" ").map((pair) => pair.split(">"))) as Record<string, string>;

/** Letters that Unicode does not take apart, but that people type as if it did. */
const plain = {
  ...tableOf("ß>ss æ>ae œ>oe ø>o ł>l đ>d ð>d þ>th ħ>h ŧ>t ŋ>n ı>i ə>e ς>σ ґ>г"),
  // Forms of alef, yeh, kaf and heh, which differ between keyboards.
  ...tableOf("\u0671>\u0627 \u0649>\u064a \u06cc>\u064a \u06a9>\u0643 \u0629>\u0647 \u06c1>\u0647 \u06d5>\u0647"),
};
const unusual = new RegExp(`[${Object.keys(plain).join("")}]`, "g");

/** What people type for these where their keyboard lacks them, if not the bare letter. */
const spelledOut = tableOf("ä>ae ö>oe ü>ue å>aa ø>oe đ>dj");
const spellable = new RegExp(`[${Object.keys(spelledOut).join("")}]`, "g");

/** Each script's digits are ten code points in a row, and some such rows touch. */
function valueOfDigit(digit: string) {
  const code = digit.codePointAt(0) as number;
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - below - 1))) below++;
  return `${below % 10}`;
}

/** Takes away case, width and accents. Japanese voicing marks and Indic vowel signs spell words, so they stay. */
export function fold(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(accents, "")
    .replace(unusual, (letter) => plain[letter] as string)
    .replace(/[^\P{Nd}0-9]/gu, valueOfDigit)
    .normalize("NFC");
}

/** As `fold`, but Müller gives mueller. */
export const foldSpelledOut = (text: string) =>
  fold(
    text
      .normalize("NFC")
      .toLowerCase()
      .replace(spellable, (letter) => spelledOut[letter] as string),
  );

/** The same for both spellings of a folded word, and for a few unrelated words too, such as poet and pot. */
export const skeletonOf = (folded: string) =>
  /[aou]e|aa|dj/.test(folded) ? folded.replace(/a[ae]+|[ou]e+|dj+/g, (letters) => letters.charAt(0)) : folded;
