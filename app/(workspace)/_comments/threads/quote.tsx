/** The words that a comment is about, as they were. */
export function Quote({ text, note, isCut }: { text: string; note?: string | false; isCut: boolean }) {
  return (
    <div className="border-found border-l-2 pl-2 text-muted text-xs leading-snug">
      <blockquote dir="auto" className={`wrap-anywhere ${isCut ? "line-clamp-1" : note ? "" : "line-clamp-3"}`}>
        {text.slice(0, isCut ? 200 : 5001)}
      </blockquote>
      {note && <p className="mt-0.5 italic">{note}</p>}
    </div>
  );
}
