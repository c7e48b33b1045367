import type { Database } from "@/db/database";
import { deleteLeftover, findLeftover } from "@/db/queries/contents";

const chunksAtOnce = 4;

/**
 * Deletes the bytes that no file holds: second copies, broken uploads and erased files. No request waits for it, since
 * how long it takes tells whether another file has the same bytes.
 */
export class Leftovers {
  private clearing: Promise<void> = Promise.resolve();
  private isDue = false;
  private closed = false;

  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
  ) {}

  readonly clear = () => {
    if (this.isDue) return;
    this.isDue = true;
    this.clearing = this.clearing.then(() => this.deleteAll()).catch(this.onError);
  };

  close() {
    this.closed = true;
    return this.clearing;
  }

  private async deleteAll() {
    this.isDue = false;
    while (!this.closed && (await findLeftover(this.database))) {
      await this.database.write((tx) => deleteLeftover(tx, chunksAtOnce));
    }
  }
}
