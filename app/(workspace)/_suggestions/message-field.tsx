import { useId } from "react";
import { inputStyle } from "@/app/_ui/field";
import { useFieldUndo } from "@/app/_ui/use-field-undo";

interface Props {
  label: string;
  rows: number;
  value: string;
  onChange: (value: string) => void;
}

export function MessageField({ label, rows, value, onChange }: Props) {
  const id = useId();
  const undoable = useFieldUndo(value, onChange);
  return (
    <div className="w-full">
      <label htmlFor={id} className="mb-1.5 block font-medium text-[13px]">
        {label} <span className="font-normal text-muted">(optional)</span>
      </label>
      <textarea
        id={id}
        dir="auto"
        rows={rows}
        value={value}
        className={`${inputStyle} max-h-40 resize-none ${rows === 1 ? "field-sizing-content" : ""}`}
        onChange={(event) => undoable.change(event, event.target.value)}
        onKeyDown={undoable.onKeyDown}
      />
    </div>
  );
}
