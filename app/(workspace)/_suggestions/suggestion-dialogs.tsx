import { useSearchParams } from "next/navigation";
import { onDemand } from "@/app/_ui/on-demand";
import { parsePositiveInteger } from "@/lib/contract/collections";
import type { EditorProps } from "../_data/use-sessions";

const ListDialog = onDemand(async () => (await import("./list-dialog")).ListDialog);
const ReviewDialog = onDemand(async () => (await import("./review/review-dialog")).ReviewDialog);

/** The review or the list that the address asks for, in either view. */
export function SuggestionDialogs({ item, session }: EditorProps) {
  const query = useSearchParams();
  const id = parsePositiveInteger(query.get("suggestion") ?? undefined);
  if (id) return <ReviewDialog key={id} item={item} session={session} id={id} />;
  return query.has("suggestions") && <ListDialog item={item} />;
}
