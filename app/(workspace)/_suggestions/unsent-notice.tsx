import useSWR from "swr";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { thisTab } from "@/lib/editor/browser/tab";
import { useDraftRefs } from "../_data/use-draft-refs";
import { openAddress, suggestPathOf } from "../_items/address";

/** Leads back to a half-written suggestion of this tab, or of one that has closed. */
export function UnsentNotice({ item }: { item: ItemRef }) {
  const tabs = useDraftRefs("suggestionDrafts").flatMap((ref) => (pathOf(ref) === pathOf(item) ? ref.tab : []));
  const isOwn = tabs.includes(thisTab().id);
  const { data: open } = useSWR(!isOwn && tabs.length > 0 && ["open tabs", tabs], () => thisTab().others(), {
    revalidateOnFocus: true,
    compare: Object.is,
  });
  if (!isOwn && !(open && tabs.some((tab) => !open.has(tab)))) return null;
  const action = <Button onClick={() => openAddress(suggestPathOf(item))}>Continue suggesting</Button>;
  return (
    <div data-notices className="mx-auto w-full max-w-3xl px-3 pb-3 sm:px-10 print:hidden">
      <Notice className="shadow-float" actions={action}>
        You have a suggestion for this page that is not sent yet.
      </Notice>
    </div>
  );
}
