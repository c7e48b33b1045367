import { FileDiff, FilePenLine } from "lucide-react";
import { MenuItem } from "@/app/_ui/menu";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { showSuggestion } from "../_items/suggestion-link";
import { useSuggesting } from "./use-suggesting";

export function SuggestionMenuItems({ item, session }: EditorProps) {
  const { dirty } = useEditorState(session);
  const { suggest, sendEdits } = useSuggesting({ item, session });
  return (
    <>
      <MenuItem onSelect={suggest}>
        <FilePenLine /> Suggest
      </MenuItem>
      {dirty && (
        <MenuItem onSelect={sendEdits}>
          <FilePenLine /> Send as suggestion
        </MenuItem>
      )}
      <MenuItem onSelect={() => showSuggestion("all")}>
        <FileDiff /> Suggestions
      </MenuItem>
    </>
  );
}
