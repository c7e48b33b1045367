import type { Comment } from "@/lib/contract/comments";
import { partsOf } from "@/lib/editor/comments/text-parts";

export function CommentText({ comment, isCut }: { comment: Comment; isCut?: boolean }) {
  return (
    <p dir="auto" className={`wrap-anywhere whitespace-pre-wrap text-sm leading-normal ${isCut ? "line-clamp-6" : ""}`}>
      {partsOf(comment).map(({ kind, from, text }) =>
        kind === "link" ? (
          <a key={from} href={text} target="_blank" rel="noreferrer" className="text-accent underline">
            {text}
          </a>
        ) : (
          <span key={from} className={kind === "mention" ? "font-medium text-accent" : undefined}>
            {text}
          </span>
        ),
      )}
    </p>
  );
}
