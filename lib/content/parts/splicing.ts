import { toLineFeeds, withLineEndsOf } from "@/lib/markdown/line-ends";
import type { Range } from "@/lib/markdown/offsets";
import { lineEndOf, splitTail } from "@/lib/merge/line-ends";

// New text is put in with the line ends of the text around it, and nothing outside its range changes.

/** `text` has line feeds only. */
function splice(body: string, [from, to]: Range, text: string, lineEnd = lineEndOf(body)) {
  const replaced = body.slice(from, to);
  const written = /[\r\n]/.test(replaced) ? withLineEndsOf(replaced, text) : text.replaceAll("\n", lineEnd);
  return body.slice(0, from) + written + body.slice(to);
}

export const replaceRange = (body: string, range: Range, text: string) =>
  splice(body, range, toLineFeeds(text), lineEndOf(body, text));

/** Where the last line with text on it ends, before its line end. */
function endOfContent(text: string) {
  const [content, tail] = splitTail(text, " \t\r\n");
  return content.length + tail.search(/[\r\n]|$/);
}

const lineEndsIn = (blank: string) => blank.split("\n").length - 1;

/**
 * `text` with the blank lines that are to follow it: its own, or those that ended `section` if they are more. A `#`
 * heading can follow a line directly. An underlined one would take that line in, and HTML would take in the heading.
 */
function spaced(text: string, section: string, following: string) {
  const content = text.slice(0, endOfContent(text));
  const [own, former] = [text.slice(content.length), toLineFeeds(section.slice(endOfContent(section)))];
  const gap = lineEndsIn(own) >= lineEndsIn(former) ? own : former;
  if (following === "" || content === section.slice(0, endOfContent(section))) return content + gap;
  const canBeTight = /^ {0,3}#/.test(following) && !/^ {0,3}</m.test(content);
  return content + gap + "\n".repeat(Math.max(0, (canBeTight ? 1 : 2) - lineEndsIn(gap)));
}

export function appendToBody(body: string, text: string) {
  const startsLine = body === "" || body === "\uFEFF" || body.endsWith("\n") || body.endsWith("\r");
  return splice(body, [body.length, body.length], (startsLine ? "" : "\n") + toLineFeeds(text), lineEndOf(body, text));
}

/** The text goes before the blank lines that end the section, so that it can carry on a list or a table. */
export function appendToSection(body: string, [from, to]: Range, text: string) {
  if (to === body.length) return appendToBody(body, text);
  const end = from + endOfContent(body.slice(from, to));
  return splice(body, [end, to], `\n${spaced(toLineFeeds(text), body.slice(end, to), body.slice(to))}`);
}

export function replaceSection(body: string, [from, to]: Range, text: string) {
  const [section, written] = [toLineFeeds(body.slice(from, to)), toLineFeeds(text)];
  return splice(body, [from, to], written === "" ? "" : spaced(written, section, body.slice(to)));
}
