import { Link2 } from "lucide-react";
import { MenuItem } from "@/app/_ui/menu";
import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import type { ItemRef } from "@/lib/client";
import type { linkUpdates } from "@/lib/links/respell";
import { useSavedLinks } from "./use-links";

type Edits = ReturnType<typeof linkUpdates>;

interface Props {
  item: ItemRef;
  isLive?: boolean;
  edit: (editsFor: (body: string) => Edits) => Edits;
}

/** Offered only when a move has outdated a link. `edit` applies edits to the text as it then stands. */
export function UpdateLinksItem({ item, isLive, edit }: Props) {
  const links = useSavedLinks(item) ?? [];
  const toast = useToast();
  if (links.every(({ update }) => update === null)) return null;
  async function update() {
    const respelling = await import("@/lib/links/respell").catch(() => undefined);
    if (!respelling) return toast({ text: "Could not update the links. Check your connection, and try again." });
    const { length } = edit((body) => respelling.linkUpdates(body, links));
    const advice = isLive ? "" : " Save to keep that.";
    toast({ text: length > 0 ? `Updated ${plural(length, "link")}.${advice}` : "The links are up to date." });
  }
  return (
    <MenuItem onSelect={update}>
      <Link2 /> Update links
    </MenuItem>
  );
}
