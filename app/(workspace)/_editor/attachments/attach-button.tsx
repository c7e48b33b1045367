import { Paperclip } from "lucide-react";
import { IconButton } from "@/app/_ui/button";
import { chooseFiles } from "./choose-files";

export function AttachButton({ onChosen }: { onChosen: (files: File[]) => void }) {
  return (
    <IconButton label="Attach a file" onClick={() => chooseFiles(onChosen)}>
      <Paperclip />
    </IconButton>
  );
}
