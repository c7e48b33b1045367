import { afterPaint } from "@/app/_ui/after-paint";
import type { CommentsClient } from "@/lib/client/comments";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { CommentList } from "@/lib/editor/comments/comment-list";
import { CommentDrafts, type Slot } from "@/lib/editor/comments/drafts";
import { Observable } from "@/lib/editor/comments/observable";
import { client } from "../_data/client";

interface State {
  /** The card that is open: a thread's id, or a draft's slot. */
  active?: string;
  /** The card whose passage is still to be scrolled to. */
  sought?: string;
  /** The reply in it that a link names, and that is to be scrolled to after that. */
  soughtReply?: number;
  /** The field that is to take the focus, as soon as it is there. */
  focus?: Slot;
  showsList?: boolean;
  /** The shortcut was pressed, perhaps before its code had loaded. */
  wantsComment?: boolean;
  asksReview?: boolean;
}

const atRest: Record<keyof State, undefined> = {
  active: undefined,
  sought: undefined,
  soughtReply: undefined,
  focus: undefined,
  showsList: undefined,
  wantsComment: undefined,
  asksReview: undefined,
};

/** An item's comments, its drafts and what is open of them. Both views, and a suggestion's review, share it. */
export class ItemComments extends Observable<State> {
  readonly api: CommentsClient;
  readonly list: CommentList;
  readonly drafts: CommentDrafts;
  private followers = 0;
  private isFollowed = false;

  constructor(
    readonly item: ItemRef,
    account: string,
  ) {
    super(atRest);
    this.api = client[item.collection].comments(item.id);
    this.list = new CommentList(this.api);
    this.drafts = new CommentDrafts(account, pathOf(item));
  }

  /** Reads the comments once the text has been painted. Returns the function that lets them go. */
  follow() {
    this.followers++;
    if (!this.isFollowed) void afterPaint().then(() => this.isFollowed && this.list.refresh());
    this.isFollowed = true;
    return () => {
      this.followers--;
      // The other view takes over at once.
      queueMicrotask(() => {
        if (this.followers > 0) return;
        this.isFollowed = false;
        this.list.clear();
        this.update(atRest);
      });
    };
  }

  /** Opens a card, and finds its passage. */
  open(key: string, focus?: Slot) {
    this.update({ active: key, sought: key, soughtReply: undefined, focus });
  }
}
