import { type ComponentProps, useId } from "react";

/** For inputs, selects and text areas. */
export const inputStyle = "block w-full rounded-md border border-edge bg-canvas px-3 py-2 aria-invalid:border-danger";

interface Props extends ComponentProps<"input"> {
  label: string;
  hint?: string;
  error?: string;
}

export function Field({ label, hint, error, className, ...input }: Props) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={className}>
      <label htmlFor={id} className="mb-1.5 block font-medium text-[13px]">
        {label}
      </label>
      <input id={id} className={inputStyle} aria-invalid={!!error} aria-describedby={note && `${id}-note`} {...input} />
      {note && (
        <p id={`${id}-note`} className={`mt-1.5 text-xs ${error ? "text-danger" : "text-muted"}`}>
          {note}
        </p>
      )}
    </div>
  );
}
