import * as Radix from "@radix-ui/react-dialog";
import { CircleCheck, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { returnFocusTo } from "@/app/_ui/focus";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import type { HistoryEntry, Item } from "@/lib/client";
import { isComposing } from "@/lib/editor/browser/typing";
import { entryWith, firstVersionOf } from "@/lib/history/entries";
import { rememberWrite } from "../_data/item-cache";
import { useAccess } from "../_data/use-access";
import type { EditorProps } from "../_data/use-sessions";
import { useEditorState } from "../_data/use-sessions";
import { RevertView } from "./revert-view";
import type { Revert } from "./use-revert-plan";
import { useVersions } from "./use-versions";
import { VersionList } from "./version-list";
import { VersionView } from "./version-view";

export function HistoryPanel({ item, session, onClose }: EditorProps & { onClose: () => void }) {
  const { base, dirty, missing } = useEditorState(session);
  const { entries, ...pages } = useVersions(item);
  const { can } = useAccess(item);

  // It starts at the version in the editor, and keeps an entry as it was chosen when newer versions arrive.
  const [wanted, setWanted] = useState<HistoryEntry | number>(base.version);
  const [revert, setRevert] = useState<Revert>();
  const [outcome, setOutcome] = useState<string>();
  const found = typeof wanted === "number" ? entries && entryWith(entries, wanted) : wanted;
  if (found && found !== wanted) setWanted(found);
  const selected = found ?? entries?.[0];
  const first = selected ? firstVersionOf(selected) : 0;
  // Only the list knows what came before a restore from backup, where the numbers jump.
  const below = entries?.find(({ version }) => version < first);
  const previous = selected?.action === "recovered" ? below?.version : first - 1;
  const lacksPrevious = !!selected && !below && !selected.sitting && pages.hasMore;
  useEffect(() => {
    if (lacksPrevious) pages.loadMore();
  });

  const content = useRef<HTMLDivElement>(null);
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  function turnTo(revert?: Revert) {
    setRevert(revert);
    setOutcome(undefined);
    content.current?.focus();
  }

  async function saved(written: Item, what: string) {
    // The editor takes it as it takes anyone's save: unsaved text stays, and is merged with it.
    session.noteItem(written);
    rememberWrite(item.collection, written);
    await pages.refresh();
    setWanted(written.version);
    turnTo();
    setOutcome(`${what} Saved as version ${written.version}.`);
  }

  return (
    <Radix.Root open onOpenChange={() => (revert ? turnTo() : onClose())}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          ref={content}
          className="fixed inset-0 z-40 mx-auto flex max-w-360 flex-col overflow-hidden bg-canvas shadow-float outline-none motion-safe:animate-appear md:inset-5 md:rounded-xl md:border"
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            content.current?.focus();
          }}
          onCloseAutoFocus={() => returnFocusTo(opener)}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
        >
          <div className="flex h-13 shrink-0 items-center gap-3 border-b pr-2.5 pl-4 sm:pl-7">
            <Radix.Title className="font-semibold text-[15px] tracking-tight">History</Radix.Title>
            <Radix.Description className="min-w-0 flex-1 truncate text-muted">{base.title}</Radix.Description>
            <IconButton label="Close" onClick={onClose}>
              <X />
            </IconButton>
          </div>
          <div aria-live="polite" className="shrink-0 text-[13px] *:border-b *:px-4 *:py-2 sm:*:px-7">
            {outcome && (
              <p className="flex items-center gap-2 bg-success-soft">
                <CircleCheck className="text-success" /> {outcome}
              </p>
            )}
            {dirty && (
              <p className="bg-warning-soft">
                Your unsaved edits are not in the history. They stay in the editor, whatever you do here.
              </p>
            )}
          </div>
          {!entries || !selected ? (
            <LoadingOrError error={pages.error} retry={pages.refresh} />
          ) : revert ? (
            <RevertView item={item} revert={revert} onSaved={saved} onCancel={() => turnTo()} />
          ) : (
            <div className="flex min-h-0 flex-1 max-md:flex-col">
              <div className="flex shrink-0 flex-col bg-panel max-md:max-h-[26dvh] max-md:border-b md:w-72 md:border-r">
                <VersionList
                  item={item}
                  entries={entries}
                  selected={selected}
                  onSelect={(entry) => {
                    setWanted(entry);
                    setOutcome(undefined);
                  }}
                  onMore={pages.hasMore ? pages.loadMore : undefined}
                />
              </div>
              {lacksPrevious ? (
                <LoadingOrError error={pages.error} retry={pages.refresh} />
              ) : (
                <VersionView
                  item={item}
                  entries={entries}
                  selected={selected}
                  previous={previous}
                  onRevert={can.edit && !missing ? turnTo : undefined}
                />
              )}
            </div>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
