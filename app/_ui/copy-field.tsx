import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./button";
import { inputStyle } from "./field";

export function CopyField({ label, value }: { label: string; value: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    field.current?.select();
    // `navigator.clipboard` is missing on pages served over plain HTTP.
    if (document.execCommand("copy")) setCopied(value);
  };
  return (
    <div className="flex items-center gap-2">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={value}
        className={`${inputStyle} h-8 min-w-0 font-mono text-xs`}
        onFocus={(event) => event.target.select()}
      />
      <Button onClick={copy}>
        {copied === value ? <Check /> : <Copy />} {copied === value ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
