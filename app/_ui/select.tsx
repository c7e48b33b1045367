import { ChevronDown } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"select"> {
  label: string;
  /** The text for each value. */
  options: Record<string, string>;
}

export function Select({ label, options, className = "", ...select }: Props) {
  return (
    <span className={`relative inline-flex min-h-8 shrink-0 ${className}`}>
      <select
        aria-label={label}
        className="w-full cursor-pointer appearance-none truncate rounded-md border border-edge bg-raised pr-8 pl-3 text-[13px]"
        {...select}
      >
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-2.5 my-auto text-muted" />
    </span>
  );
}
