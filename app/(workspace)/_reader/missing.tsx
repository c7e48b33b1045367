import { ArchiveX, FileQuestion, Lock, Trash2 } from "lucide-react";
import { type ComponentProps, useState } from "react";
import useSWR from "swr";
import { Button, buttonStyle } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { Time } from "@/app/_ui/time";
import { useToast } from "@/app/_ui/toast";
import { NotFoundError, type VersionSummary } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { etagOf, type ItemRef, nounOf, pathOf } from "@/lib/contract/collections";
import { client } from "../_data/client";
import { rememberWrite } from "../_data/item-cache";
import { useAccess } from "../_data/use-access";
import { useHasDraft } from "../_data/use-draft-refs";
import { useRefetch } from "../_data/use-live";
import { ItemLink } from "../_items/item-link";
import { TopBar } from "../_navigation/top-bar";

const UnsentComments = onDemand(async () => (await import("../_comments/unsent-comments")).UnsentComments);

interface OfItem {
  item: ItemRef;
}

/** Whatever became of the item, the way to unsaved text stays in sight. */
function Absence({ item, children, ...state }: OfItem & ComponentProps<typeof EmptyState>) {
  const hasDraft = useHasDraft(item);
  return (
    <>
      <TopBar />
      <EmptyState {...state}>
        {children}
        {hasDraft && (
          <ItemLink item={item} view="edit" className={buttonStyle()}>
            Open your unsaved text
          </ItemLink>
        )}
        <UnsentComments item={item} />
      </EmptyState>
    </>
  );
}

export const NotFound = ({ item }: OfItem) => (
  <Absence
    item={item}
    icon={<FileQuestion />}
    heading={`This ${nounOf(item.collection)} was not found`}
    text="It may be in the trash or private, or the link may be wrong. Choose another from the sidebar."
  />
);

export const AccessLost = ({ item }: OfItem) => (
  <Absence
    item={item}
    icon={<Lock />}
    heading={`You no longer have access to this ${nounOf(item.collection)}`}
    text="Its owner has stopped sharing it with you, or it was deleted forever."
  />
);

/** An item that cannot be read but still has a history is in the trash. */
async function lastVersionOf({ collection, id }: ItemRef) {
  try {
    return (await client[collection].versions(id, { limit: 1 }).page()).items[0];
  } catch (error) {
    if (error instanceof NotFoundError) return null;
    throw error;
  }
}

interface Props extends OfItem {
  /** It was on screen until now. */
  wasRead?: boolean;
  lostItem?: boolean;
}

/** Says why there is nothing to read, as far as this person may know. */
export function Missing({ item, wasRead, lostItem }: Props) {
  const { data: last, error, mutate } = useSWR([pathOf(item), "last version"], () => lastVersionOf(item));
  useRefetch(
    (event) => event.kind === "change" && pathOf(event.change) === pathOf(item),
    () => mutate(),
  );
  if (lostItem) {
    return (
      <Absence
        item={item}
        icon={<ArchiveX />}
        heading={`This ${nounOf(item.collection)} is not in the restored backup`}
        text="The workspace went back to a time before it was made. The text in this browser may be the only copy."
      />
    );
  }
  if (last?.action === "trashed" || last?.action === "recovered") return <InTrash item={item} last={last} />;
  if (last === null && wasRead) return <AccessLost item={item} />;
  return last === null || error ? <NotFound item={item} /> : <Loading />;
}

function InTrash({ item, last }: OfItem & { last: VersionSummary }) {
  const { can } = useAccess(item);
  const toast = useToast();
  const [busy, setBusy] = useState(false);
  const { title, version, action, updated_by, updated_at } = last;
  async function restore() {
    setBusy(true);
    try {
      const seen = { id: item.id, version, etag: etagOf(version) };
      rememberWrite(item.collection, await client[item.collection].restore(seen));
    } catch (error) {
      toast({ text: `Could not restore it. ${messageOf(error)}` });
    } finally {
      setBusy(false);
    }
  }
  const text = (
    <>
      {updated_by ? `${updated_by} deleted “${title}”` : `“${title}” was deleted`}
      {action === "trashed" && (
        <>
          {" "}
          <Time at={updated_at} />
        </>
      )}
      .
    </>
  );
  return (
    <Absence item={item} icon={<Trash2 />} heading={`This ${nounOf(item.collection)} is in the trash`} text={text}>
      {can.edit && (
        <Button disabled={busy} onClick={restore}>
          Restore
        </Button>
      )}
    </Absence>
  );
}
