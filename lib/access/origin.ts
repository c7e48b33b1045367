import type { HeaderSource } from "./network";

/** Whether a browser sent this for a page of another origin. Programs send neither header. */
export function isFromAnotherOrigin(headers: HeaderSource, publicUrl: string | undefined): boolean {
  const site = headers.get("sec-fetch-site");
  if (site !== null) return site !== "same-origin" && site !== "none";
  const origin = headers.get("origin");
  if (origin === null) return false;
  if (publicUrl) return origin !== publicUrl;
  return origin.replace(/^https?:\/\//, "") !== headers.get("host")?.toLowerCase();
}
