import type { ComponentProps, MouseEvent } from "react";

const variants = {
  primary: "bg-accent text-on-accent not-aria-disabled:hover:brightness-110",
  secondary:
    "border border-edge bg-raised not-aria-disabled:hover:bg-hover aria-pressed:border-ink aria-pressed:bg-ink aria-pressed:text-canvas aria-pressed:hover:bg-ink",
  quiet:
    "text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink",
  danger: "bg-danger text-on-accent not-aria-disabled:hover:brightness-110",
};
type Variant = keyof typeof variants;

const shared =
  "inline-flex h-8 shrink-0 cursor-pointer items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium text-[13px] touch:min-h-11 aria-disabled:cursor-default aria-disabled:opacity-45";

/** For links that look like buttons. */
export const buttonStyle = (variant: Variant = "secondary") => `${shared} px-3 ${variants[variant]}`;

/** A disabled button keeps the focus, which the browser's own `disabled` would drop. */
function GuardedButton({ disabled, onClick, ...props }: ComponentProps<"button">) {
  const click = disabled ? (event: MouseEvent) => event.preventDefault() : onClick;
  return <button type="button" aria-disabled={disabled || undefined} onClick={click} {...props} />;
}

export function Button({ variant, className = "", ...props }: ComponentProps<"button"> & { variant?: Variant }) {
  return <GuardedButton className={`${buttonStyle(variant)} ${className}`} {...props} />;
}

export function IconButton({ label, className = "", ...props }: ComponentProps<"button"> & { label: string }) {
  const style = `${shared} w-8 ${variants.quiet} ${className}`;
  return <GuardedButton aria-label={label} title={label} className={style} {...props} />;
}

/** For a toolbar: an icon, with its label beside it where there is room. */
export function ToolButton({ label, children, ...props }: ComponentProps<"button"> & { label: string }) {
  return (
    <GuardedButton
      title={label}
      className={`${shared} min-w-8 touch:min-w-11 shrink! px-2 ${variants.quiet}`}
      {...props}
    >
      {children}
      <span className="icons-only:sr-only overflow-hidden">{label}</span>
    </GuardedButton>
  );
}
