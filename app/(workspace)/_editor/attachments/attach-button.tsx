import { Paperclip } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "@/app/_ui/button";

export function AttachButton({ onChosen }: { onChosen: (files: File[]) => void }) {
  // Safari drops the choice if nothing holds on to the input meanwhile.
  const input = useRef<HTMLInputElement>(null);
  const choose = () => {
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    picker.onchange = () => onChosen([...(picker.files ?? [])]);
    input.current = picker;
    picker.click();
  };
  return (
    <IconButton label="Attach a file" onClick={choose}>
      <Paperclip />
    </IconButton>
  );
}
