import type { CommentsClient } from "@/lib/client/comments";
import { ApiError, NotFoundError } from "@/lib/client/errors";
import { randomKey } from "@/lib/client/transport";
import type { Comment, CommentRequest, SentComment } from "@/lib/contract/comments";
import type { CommentList } from "./comment-list";
import type { CommentDrafts, Slot } from "./drafts";
import { Observable } from "./observable";

interface State {
  sending: Slot[];
}

const hasStatus = (error: unknown, status: number): error is ApiError =>
  error instanceof ApiError && error.status === status;

const wasRefused = (error: unknown) => error instanceof ApiError && error.status < 500;

/** Writes comments. A draft goes only once its text is known to be on the server. */
export class CommentOutbox extends Observable<State> {
  constructor(
    private readonly api: CommentsClient,
    private readonly list: CommentList,
    private readonly drafts: CommentDrafts,
  ) {
    super({ sending: [] });
    list.subscribe(() => this.settleArrived());
  }

  add(slot: Slot, request: CommentRequest) {
    return this.sendDraft(slot, async () => {
      const after = Math.max(0, ...(this.list.getState().comments?.keys() ?? []));
      const earlier = this.drafts.get(slot)?.unanswered;
      const { key, requests } = earlier ?? { key: randomKey(), requests: [] };
      const others = requests.filter((other) => JSON.stringify(other) !== JSON.stringify(request));
      // Stored first, since the page may be closed before the answer.
      this.drafts.change(slot, { unanswered: { after, ...earlier, key, requests: [...others, request] } });
      try {
        const made = await this.addOnce(key, [request, ...others]);
        return made.text === request.text ? made : await this.api.edit(made, request.text);
      } catch (error) {
        if (wasRefused(error) && this.drafts.get(slot)) this.drafts.change(slot, { unanswered: earlier });
        throw error;
      }
    });
  }

  /** `seen` is the comment as it is on the screen. */
  edit(seen: Comment, text: string) {
    return this.sendDraft(`edit:${seen.id}`, () => this.rewrite(seen, text));
  }

  /** Tells those whom the comment names, and who have been given access since. */
  async notifyAgain(seen: Comment) {
    this.take(await this.rewrite(seen, seen.text));
  }

  async delete(seen: Comment) {
    await this.guarded(seen, () => this.api.delete(seen)).catch((error) => {
      if (!(error instanceof NotFoundError)) throw error;
    });
    this.drafts.set(`edit:${seen.id}`);
    this.drafts.set(`sent:${seen.id}`);
    this.list.put({ ...seen, text: "", deleted: true });
  }

  async setResolved(id: number, isResolved: boolean) {
    this.list.put(await this.api[isResolved ? "resolve" : "reopen"](id));
  }

  /** Once one of the requests has used the key up, the others are refused, and it gets its first answer again. */
  private async addOnce(idempotencyKey: string, [request, ...earlier]: CommentRequest[]): Promise<SentComment> {
    try {
      return await this.api.add(request as CommentRequest, { idempotencyKey });
    } catch (error) {
      if (hasStatus(error, 422) && earlier.length > 0) return this.addOnce(idempotencyKey, earlier);
      throw error;
    }
  }

  private rewrite(seen: Comment, text: string) {
    return this.guarded(seen, (from) => this.api.edit(from, text), [seen.text, text]);
  }

  /** A write that is refused goes again only if the comment now has one of the `harmless` texts. */
  private async guarded<Result>(seen: Comment, write: (from: Comment) => Promise<Result>, harmless: string[] = []) {
    try {
      return await write(seen);
    } catch (error) {
      if (error instanceof NotFoundError) this.list.refresh(seen.id);
      if (!hasStatus(error, 412) || !("current" in error.problem)) throw error;
      const current = error.problem.current as Comment;
      this.list.put(current);
      if (harmless.includes(current.text)) return write(current);
      throw new Error("This comment was changed meanwhile, so nothing was done. Read it, then try again.");
    }
  }

  private async sendDraft(slot: Slot, send: () => Promise<SentComment>) {
    const text = this.drafts.get(slot)?.text;
    this.update({ sending: [...this.state.sending, slot] });
    try {
      const sent = await send();
      // Another tab may have typed on.
      const draft = this.drafts.get(slot);
      this.drafts.set(slot, draft && draft.text !== text ? { ...draft, unanswered: undefined } : undefined);
      this.take(sent);
      return sent;
    } finally {
      this.update({ sending: this.state.sending.filter((other) => other !== slot) });
      this.settleArrived();
    }
  }

  private take({ not_notified, ...comment }: SentComment) {
    this.drafts.change(`sent:${comment.id}`, { notNotified: not_notified });
    this.list.put(comment);
  }

  /** A send that got no answer may turn up in the list. What has been typed since is then an edit of it. */
  private settleArrived() {
    for (const [slot, { text, unanswered, suggestion }] of this.drafts.getState().drafts) {
      if (!unanswered || this.state.sending.includes(slot)) continue;
      const arrived = [...(this.list.getState().comments?.values() ?? [])].find(
        (comment) => comment.id > unanswered.after && unanswered.requests.some((request) => isMadeBy(request, comment)),
      );
      if (!arrived) continue;
      const isEdited = text !== "" && !arrived.text.endsWith(text);
      if (isEdited) this.drafts.set(`edit:${arrived.id}`, { text, original: arrived.text, suggestion });
      this.drafts.set(slot);
    }
  }
}

/** A passage in a later version cannot be compared. Sending again settles that one. */
const isMadeBy = (request: CommentRequest, comment: Comment) =>
  comment.can.edit &&
  comment.text === request.text &&
  comment.reply_to === (request.reply_to ?? null) &&
  (comment.reply_to !== null || comment.suggestion === (request.suggestion ?? null)) &&
  comment.reviewers.map(({ user_id }) => user_id).join() === (request.reviewers ?? []).join() &&
  (request.range
    ? comment.version === request.version && `${comment.range}` === `${request.range}`
    : comment.quote === null);
