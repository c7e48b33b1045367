import { readDocument } from "./document";
import type { Heading } from "./tree/ids";

export type { Heading };

/** Every heading, with the id that it has on the page. One that repeats the title is among them. */
export const headingsOf = (body: string): Heading[] => readDocument(body).headings;
