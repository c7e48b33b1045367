/** A fault in one file. The message gives the cause, and follows the file's name. */
export class Unreadable extends Error {
  override name = "Unreadable";
}

export const tooLarge = () => new Unreadable("It is over the limit of 5 MiB of text. Split it into smaller files.");
