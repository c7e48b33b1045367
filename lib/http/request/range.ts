import { Refusal } from "@/lib/contract/refusal";

/** `end` is the offset after the last byte. */
export interface ByteRange {
  start: number;
  end: number;
}

/** The one range that a GET asks for. RFC 9110 lets a server send the whole for anything else, such as several. */
export function rangeOf({ method, headers }: Request, size: number, etag: string): ByteRange | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(headers.get("range") ?? "") ?? [];
  if (method !== "GET" || !(first || last) || (headers.get("if-range") ?? etag) !== etag) return undefined;
  if (first ? last && Number(last) < Number(first) : size === 0) return undefined;
  const start = first ? Number(first) : Math.max(0, size - Number(last));
  if (start < size) return { start, end: first && last ? Math.min(size, Number(last) + 1) : size };
  throw new Refusal("range-not-satisfiable", `This file holds ${size} bytes.`, {
    headers: { "content-range": `bytes */${size}` },
  });
}
