/** A file that can be read in parts, so that a large zip is never in memory whole. */
export interface Bytes {
  size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}
