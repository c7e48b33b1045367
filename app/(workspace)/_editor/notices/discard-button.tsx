import { Button } from "@/app/_ui/button";
import type { EditorProps } from "../../_data/use-sessions";
import { useItemActions } from "../session/use-item-actions";

export function DiscardButton({ item, session, label }: EditorProps & { label: string }) {
  const { discard } = useItemActions({ item, session });
  return (
    <Button variant="quiet" onClick={discard}>
      {label}
    </Button>
  );
}
