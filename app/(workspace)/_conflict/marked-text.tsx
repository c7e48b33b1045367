import type { Author, Span } from "@/lib/editor/conflicts/review";

const authorStyles: Record<Author, { mark: string; text: string; dot: string }> = {
  mine: { mark: "bg-accent-soft decoration-accent", text: "text-accent", dot: "bg-accent" },
  theirs: { mark: "bg-warning-soft decoration-warning", text: "text-warning", dot: "bg-warning" },
  both: { mark: "bg-success-soft decoration-success", text: "text-success", dot: "bg-success" },
};

/** Each line takes the direction of its own text. */
export const proseStyle = "wrap-anywhere whitespace-pre-wrap leading-relaxed [unicode-bidi:plaintext]";

export const Added = ({ by = "both", children }: { by?: Author; children: string }) => (
  <ins
    className={`rounded-xs box-decoration-clone py-px underline decoration-[1.5px] underline-offset-3 ${authorStyles[by].mark}`}
  >
    {children}
  </ins>
);

/** A change of line breaks alone would otherwise be invisible. */
const visible = (text: string) => (/^\n+$/.test(text) ? text.replaceAll("\n", "↵\n") : text);

/** Added words are underlined and removed words struck through, so colour only tells whose they are. */
export function MarkedText({ spans, by }: { spans: Span[]; by?: Author }) {
  const onlyBreaks = spans.every(({ kind, text }) => kind === "same" || !text.trim());
  return spans.map(({ kind, text, by: author = by }, index) => {
    const key = `${index}${kind}`;
    const shown = onlyBreaks ? visible(text) : text;
    if (kind === "same") return text;
    return kind === "added" ? (
      <Added key={key} by={author}>
        {shown}
      </Added>
    ) : (
      <del key={key} className={`text-muted ${spans[index + 1]?.kind === "added" ? "mr-1" : ""}`}>
        {shown}
      </del>
    );
  });
}

export function AuthorLabel({ by, children }: { by: Author; children: string }) {
  return (
    <span className={`inline-flex min-w-0 items-center gap-1.5 font-medium text-xs ${authorStyles[by].text}`}>
      <span className={`size-1.5 shrink-0 rounded-full ${authorStyles[by].dot}`} />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </span>
  );
}
