/**
 * Describes one text by what it shares with another, in time linear in their sizes whatever they hold.
 *
 * A delta is a run of records: three little-endian uint32 (literal length, copy offset, copy length), then the literal
 * bytes. Each record appends its literal, then that range of the source. Stored revisions depend on this format.
 */
const headerBytes = 12;
const block = 32;

/** After this many places without a match, the search moves in strides, which grow with the new text. */
const missesBeforeStrides = 4096;

/** Sooner, while there is no sign that the two texts are related. */
const missesBeforeFirstMatch = 256;
const strideAfter = (newBytes: number) => Math.min(newBytes >> 2, 4096);

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function hashAt(bytes: DataView, start: number): number {
  let hash = 0;
  for (let at = start; at < start + block; at += 4) {
    hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ bytes.getInt32(at, true), 0x9e3779b1);
  }
  return hash;
}

/** Finds where a block with a given hash first starts between `from` and `to`. One candidate a hash bounds the work. */
function indexBlocks(source: DataView, from: number, to: number): (hash: number) => number {
  const bits = Math.max(1, Math.ceil(Math.log2(((to - from) / block) * 2 + 1)));
  const starts = new Int32Array(1 << bits).fill(-1);
  for (let start = from; start + block <= to; start += block) {
    const slot = hashAt(source, start) >>> (32 - bits);
    if (starts[slot] === -1) starts[slot] = start;
  }
  return (hash) => starts[hash >>> (32 - bits)] as number;
}

function sameAhead(source: DataView, from: number, target: DataView, at: number, most: number): number {
  let length = 0;
  while (length + 4 <= most && source.getInt32(from + length, true) === target.getInt32(at + length, true)) length += 4;
  while (length < most && source.getUint8(from + length) === target.getUint8(at + length)) length++;
  return length;
}

function sameBehind(source: DataView, from: number, target: DataView, at: number, most: number): number {
  let length = 0;
  while (length + 4 <= most && source.getInt32(from - length - 4, true) === target.getInt32(at - length - 4, true)) {
    length += 4;
  }
  while (length < most && source.getUint8(from - length - 1) === target.getUint8(at - length - 1)) length++;
  return length;
}

/** The target has `length` bytes at `at` that the source has at `from`. */
interface Match {
  from: number;
  at: number;
  length: number;
}

/** In the target's order. The first is what both start with and the last what both end with, even if that is nothing. */
function findMatches(source: DataView, target: DataView): Match[] {
  const shorter = Math.min(source.byteLength, target.byteLength);
  const prefix = sameAhead(source, 0, target, 0, shorter);
  const suffix = sameBehind(source, source.byteLength, target, target.byteLength, shorter - prefix);
  const [sourceEnd, targetEnd] = [source.byteLength - suffix, target.byteLength - suffix];
  const matches = [{ from: 0, at: 0, length: prefix }];

  const candidateFor = indexBlocks(source, prefix, sourceEnd);
  for (let at = prefix, matched = prefix, misses = 0; at + block <= targetEnd; ) {
    const from = candidateFor(hashAt(target, at));
    const ahead = from < 0 ? 0 : sameAhead(source, from, target, at, Math.min(sourceEnd - from, targetEnd - at));
    if (ahead < block) {
      // Between strides it tries a block's length of places, since the source is indexed at only one of them.
      const mostMisses = matches.length > 1 ? missesBeforeStrides : missesBeforeFirstMatch;
      at += ++misses >= mostMisses && misses % block === 0 ? strideAfter(at - matched) : 1;
      continue;
    }
    const behind = sameBehind(source, from, target, at, Math.min(from, at - matched));
    matches.push({ from: from - behind, at: at - behind, length: behind + ahead });
    at = matched = at + ahead;
    misses = 0;
  }
  matches.push({ from: sourceEnd, at: targetEnd, length: suffix });
  return matches;
}

export function createDelta(source: Buffer, target: Buffer): Buffer {
  const matches = findMatches(viewOf(source), viewOf(target));
  const delta = Buffer.allocUnsafe(matches.reduce((size, { length }) => size + headerBytes - length, target.length));
  let [written, described] = [0, 0];
  for (const { from, at, length } of matches) {
    for (const field of [at - described, from, length]) written = delta.writeUInt32LE(field, written);
    written += target.copy(delta, written, described, at);
    described = at + length;
  }
  return delta;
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
