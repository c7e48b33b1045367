import type { ComponentProps } from "react";

const variants = {
  primary: "bg-accent text-on-accent not-disabled:hover:brightness-110",
  secondary:
    "border border-edge bg-raised not-disabled:hover:bg-hover aria-pressed:border-ink aria-pressed:bg-ink aria-pressed:text-canvas aria-pressed:hover:bg-ink",
  quiet:
    "text-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink",
  danger: "bg-danger text-on-accent not-disabled:hover:brightness-110",
};
type Variant = keyof typeof variants;

const shared =
  "inline-flex h-8 shrink-0 cursor-pointer items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium text-[13px] disabled:cursor-default disabled:opacity-45";

/** For links that look like buttons. */
export const buttonStyle = (variant: Variant = "secondary") => `${shared} px-3 ${variants[variant]}`;

export function Button({ variant, className = "", ...props }: ComponentProps<"button"> & { variant?: Variant }) {
  return <button type="button" className={`${buttonStyle(variant)} ${className}`} {...props} />;
}

export function IconButton({ label, className = "", ...props }: ComponentProps<"button"> & { label: string }) {
  const style = `${shared} w-8 ${variants.quiet} ${className}`;
  return <button type="button" aria-label={label} title={label} className={style} {...props} />;
}

/** For a toolbar: an icon, with its label beside it where there is room. */
export function ToolButton({ label, children, ...props }: ComponentProps<"button"> & { label: string }) {
  return (
    <button type="button" title={label} className={`${shared} px-2 ${variants.quiet}`} {...props}>
      {children}
      <span className="max-lg:sr-only">{label}</span>
    </button>
  );
}
