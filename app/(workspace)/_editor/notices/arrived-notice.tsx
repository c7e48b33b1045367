import { X } from "lucide-react";
import { useMemo, useState } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import type { EditorState } from "@/lib/editor/session/state";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import { addedWords } from "@/lib/editor/text/added-words";
import { ReviewView } from "../../_conflict/review-view";
import { useMerge } from "../../_conflict/use-merge";
import { useTheirNames } from "../../_data/use-authors";
import type { EditorProps } from "../../_data/use-sessions";
import { SavedBy } from "../../_items/saved-by";

type Props = EditorProps & { arrived: NonNullable<EditorState["arrived"]> };

/** What a save has merged in without asking. */
export function ArrivedNotice(props: Props) {
  const { item, session, arrived } = props;
  const [isOpen, setOpen] = useState(false);
  const excerpt = useMemo(() => addedWords(arrived.from, arrived.to), [arrived]);
  const actions = (
    <>
      <Button onClick={() => setOpen(true)}>Show changes</Button>
      <IconButton label="Dismiss" onClick={() => session.dismissArrived()}>
        <X />
      </IconButton>
    </>
  );
  return (
    <Notice actions={actions}>
      <SavedBy collection={item.collection} item={arrived.to} since={arrived.from.version} />. It was merged with your
      edits.
      {excerpt && <q className="line-clamp-2 text-muted">{excerpt}</q>}
      {isOpen && <ArrivedDialog {...props} onClose={() => setOpen(false)} />}
    </Notice>
  );
}

function ArrivedDialog({ item, arrived: { from, to }, onClose }: Props & { onClose: () => void }) {
  const unseen = { collection: item.collection, item: to, since: from.version };
  const { name } = useTheirNames(unseen);
  const sides = useMemo(
    () => ({ base: withLineFeeds(from), mine: withLineFeeds(from), theirs: withLineFeeds(to) }),
    [from, to],
  );
  const { review, onRetry } = useMerge(sides);
  const description = (
    <>
      <SavedBy {...unseen} clock />. This is what changed since version {from.version}.
    </>
  );
  return (
    <Dialog wide title="What was merged in" description={description} onClose={onClose}>
      <ReviewView review={review} onRetry={onRetry} theirName={name} />
    </Dialog>
  );
}
