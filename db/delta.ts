/**
 * Describes one text by what it shares with another, in time linear in their sizes whatever they hold.
 *
 * A delta is a run of records: three little-endian uint32 (literal length, copy offset, copy length), then the literal
 * bytes. Each record appends its literal, then that range of the source. Stored revisions depend on this format.
 */
const headerBytes = 12;
const block = 32;
const multiplier = 16777619;
const leavingFactor = Array.from({ length: block }).reduce<number>((power) => Math.imul(power, multiplier), 1);

function hashAt(bytes: Buffer, start: number): number {
  let hash = 0;
  for (let at = start; at < start + block; at++) hash = (Math.imul(hash, multiplier) + (bytes[at] as number)) | 0;
  return hash;
}

/** Finds where a block with a given hash first starts between `from` and `to`. One candidate a hash bounds the work. */
function indexBlocks(source: Buffer, from: number, to: number): (hash: number) => number {
  const bits = Math.max(1, Math.ceil(Math.log2(((to - from) / block) * 2 + 1)));
  const starts = new Int32Array(1 << bits).fill(-1);
  const slotOf = (hash: number) => Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
  for (let start = from; start + block <= to; start += block) {
    const slot = slotOf(hashAt(source, start));
    if (starts[slot] === -1) starts[slot] = start;
  }
  return (hash) => starts[slotOf(hash)] as number;
}

function matchLength(source: Buffer, from: number, target: Buffer, at: number, most: number, step: 1 | -1): number {
  let length = 0;
  while (length < most && source[from + length * step] === target[at + length * step]) length++;
  return length;
}

export function createDelta(source: Buffer, target: Buffer): Buffer {
  const parts: Buffer[] = [];
  let written = 0;
  const copy = (from: number, at: number, length: number) => {
    const header = Buffer.allocUnsafe(headerBytes);
    header.writeUInt32LE(at - written, 0);
    header.writeUInt32LE(from, 4);
    header.writeUInt32LE(length, 8);
    parts.push(header, target.subarray(written, at));
    written = at + length;
  };

  const shorter = Math.min(source.length, target.length);
  const prefix = matchLength(source, 0, target, 0, shorter, 1);
  const suffix = matchLength(source, source.length - 1, target, target.length - 1, shorter - prefix, -1);
  const [sourceEnd, targetEnd] = [source.length - suffix, target.length - suffix];
  copy(0, 0, prefix);

  const candidateFor = indexBlocks(source, prefix, sourceEnd);
  let hash = 0;
  for (let at = prefix; at + block <= targetEnd; ) {
    hash =
      at === written
        ? hashAt(target, at)
        : (Math.imul(hash, multiplier) +
            (target[at + block - 1] as number) -
            Math.imul(target[at - 1] as number, leavingFactor)) |
          0;
    const from = candidateFor(hash);
    const ahead = from < 0 ? 0 : matchLength(source, from, target, at, Math.min(sourceEnd - from, targetEnd - at), 1);
    if (ahead < block) {
      at++;
      continue;
    }
    const behind = matchLength(source, from - 1, target, at - 1, Math.min(from, at - written), -1);
    copy(from - behind, at - behind, behind + ahead);
    at = written;
  }
  copy(sourceEnd, targetEnd, suffix);
  return Buffer.concat(parts);
}

export function applyDelta(source: Buffer, delta: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 0; at < delta.length; ) {
    const literalEnd = at + headerBytes + delta.readUInt32LE(at);
    const from = delta.readUInt32LE(at + 4);
    parts.push(delta.subarray(at + headerBytes, literalEnd), source.subarray(from, from + delta.readUInt32LE(at + 8)));
    at = literalEnd;
  }
  return Buffer.concat(parts);
}
