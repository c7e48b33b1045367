import type { CommentsClient } from "@/lib/client/comments";
import { messageOf } from "@/lib/client/error-message";
import { isTransient, NotFoundError } from "@/lib/client/errors";
import type { Comment } from "@/lib/contract/comments";
import { Observable } from "./observable";
import { type Thread, threadsOf } from "./threads";

interface State {
  /** Missing until they have been read. */
  comments?: Map<number, Comment>;
  threads: Thread[];
  failure?: string;
}

/** For more, one read of the whole list is quicker. */
const mostSingleReads = 20;
const retryMilliseconds = 3000;

/** One item's comments. Reads take turns, so that an older answer never replaces a newer one. */
export class CommentList extends Observable<State> {
  private readonly due = new Set<number | "all">();
  private reading?: AbortController;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(private readonly api: Pick<CommentsClient, "list" | "get">) {
    super({ threads: [] });
  }

  /** Reads one comment again, or all. */
  refresh(id?: number) {
    if (id === undefined) this.stopReading();
    this.due.add(id ?? "all");
    if (!this.reading) void this.read();
  }

  /** Shows the answer to a write at once. It may have crossed a read, so the comment is read again. */
  put(comment: Comment) {
    const { comments } = this.state;
    if (comments) this.show(new Map(comments).set(comment.id, comment));
    this.refresh(comment.id);
  }

  clear() {
    this.stopReading();
    this.due.clear();
    this.update({ comments: undefined, threads: [], failure: undefined });
  }

  private stopReading() {
    clearTimeout(this.retry);
    this.reading?.abort();
    this.reading = undefined;
  }

  private async read() {
    this.reading = new AbortController();
    const { signal } = this.reading;
    // Changes that are heard together are read together.
    await Promise.resolve();
    try {
      while (this.due.size > 0 && !signal.aborted) await this.readDue(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.due.add("all");
      this.update({ failure: messageOf(error) });
      clearTimeout(this.retry);
      if (isTransient(error)) this.retry = setTimeout(() => this.refresh(), retryMilliseconds);
    }
    if (!signal.aborted) this.reading = undefined;
  }

  private async readDue(signal: AbortSignal) {
    const ids = [...this.due].filter((id) => id !== "all");
    const readsAll = this.due.has("all") || ids.length > mostSingleReads || !this.state.comments;
    this.due.clear();
    const read = readsAll ? await this.readAll(signal) : await Promise.all(ids.map((id) => this.readOne(id, signal)));
    if (signal.aborted) return;
    const comments = new Map(readsAll ? [] : this.state.comments);
    for (const id of ids) comments.delete(id);
    for (const comment of read) if (comment) comments.set(comment.id, comment);
    // What is due again has changed since this read began, and may be newer here.
    for (const id of this.due) {
      const held = id !== "all" && this.state.comments?.get(id);
      if (held) comments.set(held.id, held);
    }
    this.show(comments);
  }

  private async readAll(signal: AbortSignal) {
    const comments: Comment[] = [];
    for await (const comment of this.api.list({ signal })) comments.push(comment);
    return comments;
  }

  private readOne(id: number, signal: AbortSignal) {
    return this.api
      .get(id, { signal })
      .catch((error) => (error instanceof NotFoundError ? undefined : Promise.reject(error)));
  }

  private show(comments: Map<number, Comment>) {
    this.update({ comments, threads: threadsOf(comments), failure: undefined });
  }
}
