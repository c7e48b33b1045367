import { typeOf } from "@/lib/files/types";
import { attachment, inline } from "./attachment";

const shown = /^(image\/(png|apng|jpeg|gif|webp|avif|bmp)|text\/plain)$/;

/** Browsers' own viewers, which keep these apart from our origin, refuse to work inside a sandbox. */
const played = /^(application\/pdf|video\/(mp4|webm|ogg|quicktime)|audio\/(mpeg|mp4|aac|ogg|webm|wav|x-flac))$/;

/** Our pages may load any script or style of our origin, so an upload is never served as one. */
const loadable = /script|^text\/css$|^application\/wasm$/;

/**
 * Keeps an upload from running in our origin. Whatever could hold a script, such as SVG or HTML, is both a download and
 * sandboxed; `<img>` heeds neither, and runs no script.
 */
export function fileHeaders(name: string): Record<string, string> & { "content-type": string } {
  const named = typeOf(name);
  const type = loadable.test(named) ? "application/octet-stream" : named;
  const allowed = played.test(type) ? "media-src 'self'; object-src 'self'" : "sandbox; img-src data:";
  return {
    "content-type": type === "text/plain" ? `${type}; charset=utf-8` : type,
    "content-security-policy": `default-src 'none'; ${allowed}; style-src 'unsafe-inline'; frame-ancestors 'none'`,
    ...(shown.test(type) || played.test(type) ? inline(name) : attachment(name)),
  };
}
