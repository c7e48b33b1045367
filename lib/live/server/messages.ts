import { limits } from "@/lib/contract/limits";
import { type ChangesJson, type ClientMessage, clientMessage } from "@/lib/contract/live";
import { fields } from "../text/text";

/** Kept and changed stretches alternate. */
const mostSections = 2 * limits.stepRanges + 1;

function problemOfChanges(changes: ChangesJson): string | undefined {
  for (const section of fields.flatMap((field) => changes[field] ?? [])) {
    if (typeof section === "number") continue;
    const [removed, ...lines] = section;
    if (removed === 0 && lines.length < 2 && !lines[0]) return "A change must remove or add something.";
    if (lines.some((line) => /[\0\r\n]/.test(line))) return "A line must not contain NUL, CR or LF.";
  }
  return undefined;
}

/** The places that a message changes beyond its first. They cost every later edit, cursor and checkpoint time. */
export function furtherRanges(message: ClientMessage): number {
  const sections = message.type === "edit" ? fields.flatMap((field) => message.changes[field] ?? []) : [];
  return Math.max(0, sections.filter(Array.isArray).length - 1);
}

/** The message, or what is wrong with it. */
export function readMessage(data: string): ClientMessage | string {
  let json: { changes?: ChangesJson } | null;
  try {
    json = JSON.parse(data);
  } catch {
    return "A message must be JSON.";
  }
  if (fields.some((field) => (json?.changes?.[field]?.length ?? 0) > mostSections)) {
    return `An edit may change at most ${limits.stepRanges} places.`;
  }
  const { data: message, error } = clientMessage.safeParse(json);
  if (!message) return `This is no message of the protocol: see \`${error.issues[0]?.path.join(".") || "type"}\`.`;
  return (message.type === "edit" && problemOfChanges(message.changes)) || message;
}
