/** A flag, or a character with its marks and whatever is joined to it. Firefox before 125 has no Intl.Segmenter. */
const firstCharacter = /^(?:\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*)/u;

export const initialOf = (name: string) => firstCharacter.exec(name.trim())?.[0].toUpperCase();

export function Avatar({ name, className = "size-7 text-xs" }: { name: string; className?: string }) {
  return (
    <span
      aria-hidden
      className={`grid shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent ${className}`}
    >
      {initialOf(name)}
    </span>
  );
}
