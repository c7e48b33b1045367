import useSWR from "swr";
import { Time } from "@/app/_ui/time";
import { pathOf } from "@/lib/contract/collections";
import { type DraftKind, useDraftRefs } from "../_data/use-draft-refs";
import { useWorkspace } from "../_data/workspace-context";
import { suggestPathOf } from "./address";
import { ItemLink } from "./item-link";

interface Props {
  kind?: DraftKind;
  className?: string;
  onOpened?: () => void;
}

const headings = { drafts: "Unsaved edits in this browser", suggestionDrafts: "Unsent suggestions in this browser" };

/** The way back to unsaved text, also when its item has left the sidebar. */
export function DraftList({ kind = "drafts", className, onOpened }: Props) {
  const drafts = useWorkspace()[kind];
  const refs = useDraftRefs(kind);
  const { data: entries = [] } = useSWR([kind, refs], async () => {
    const found = await Promise.all(refs.map(async (ref) => ({ ref, text: (await drafts.read(ref))?.text })));
    return found
      .flatMap(({ ref, text }) => (text ? { ref, title: text.title, typedAt: text.typedAt } : []))
      .sort((a, b) => b.typedAt - a.typedAt);
  });
  if (entries.length === 0) return null;
  return (
    <section className={className}>
      <h2 className="mb-2 font-medium text-muted text-xs">{headings[kind]}</h2>
      <ul className="divide-y rounded-lg border">
        {entries.map(({ ref, title, typedAt }) => (
          <li key={pathOf(ref) + ref.tab}>
            <ItemLink
              item={ref}
              view="edit"
              href={kind === "suggestionDrafts" ? suggestPathOf(ref) : undefined}
              onClick={onOpened}
              className="flex touch:min-h-11 items-center justify-between gap-4 px-3 py-2.5 hover:bg-panel"
            >
              <span className="truncate">{title.trim() || "Untitled"}</span>
              <span className="shrink-0 text-muted text-xs">
                <Time at={typedAt} />
              </span>
            </ItemLink>
          </li>
        ))}
      </ul>
    </section>
  );
}
