/** One person's editor. */
export interface Editor {
  /** Types one character at this editor's own place. */
  type(key: string): void;
  close(): void;
}

export interface Seat {
  /** Where in the text it types, from 0 to 1. */
  place: number;
  /** Called with the text that someone else inserted, once it is in this editor's copy. */
  heard(inserted: string): void;
}

/** A running server for typing together. */
export interface Target {
  name: string;
  /** Makes a document, and returns an editor for each seat once all have its text. */
  open(body: string, seats: Seat[]): Promise<Editor[]>;
  stop(): Promise<unknown>;
}
