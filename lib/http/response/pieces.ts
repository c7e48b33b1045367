import { pacer, pauseHoldingText } from "@/lib/workers/pace";

/** A long text that is made as it is read, once. */
export type Pieces = Generator<string, void>;

const pieceCharacters = 128 * 1024;

/** Writing any value costs about as much as this much text. */
const charactersOfValue = 8;

/** What is left of `room` after about the length of `value`. It stops counting once nothing is. */
function roomAfter(value: unknown, room: number): number {
  let left = room - (typeof value === "string" ? value.length : 0) - charactersOfValue;
  if (typeof value !== "object" || value === null) return left;
  for (const part of Array.isArray(value) ? value : Object.values(value)) {
    if (left < 0) break;
    left = roomAfter(part, left);
  }
  return left;
}

const isShort = (value: unknown) => roomAfter(value, pieceCharacters) >= 0;

const startsPair = (unit: number) => unit >= 0xd800 && unit <= 0xdbff;

/** None ends inside a character. */
export function* slicesOf(text: string): Pieces {
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = from + pieceCharacters;
    if (startsPair(text.charCodeAt(to - 1))) to--;
    yield text.slice(from, to);
  }
}

function* jsonPieces(value: unknown): Pieces {
  if (isShort(value)) yield JSON.stringify(value ?? null);
  else if (typeof value === "string") {
    yield '"';
    for (const slice of slicesOf(value)) yield JSON.stringify(slice).slice(1, -1);
    yield '"';
  } else if (Array.isArray(value)) {
    for (const [index, entry] of value.entries()) {
      yield index === 0 ? "[" : ",";
      yield* jsonPieces(entry);
    }
    yield "]";
  } else {
    const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
    yield "{";
    for (const [index, [name, field]] of fields.entries()) {
      yield `${index === 0 ? "" : ","}${JSON.stringify(name)}:`;
      yield* jsonPieces(field);
    }
    yield "}";
  }
}

/** What JSON.stringify makes of plain data: at once if it is short, and otherwise in pieces. */
export const toJson = (value: unknown) => (isShort(value) ? JSON.stringify(value) : jsonPieces(value));

/** As UTF-8, letting other requests through meanwhile. The same pieces give the same buffers. */
export async function encodeInSteps(pieces: Pieces): Promise<Buffer[]> {
  const pace = pacer(pauseHoldingText);
  const buffers: Buffer[] = [];
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < pieceCharacters) continue;
    buffers.push(Buffer.from(text));
    text = "";
    await pace();
  }
  return [...buffers, Buffer.from(text)];
}
