import { Lock, Users } from "lucide-react";
import { useState } from "react";
import { mutate } from "swr";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { canManageItems } from "@/lib/access/policy";
import { ApiError, type ItemRef, type Person, type Sharing } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { nounOf } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import { client } from "../_data/client";
import { sharingKey } from "../_data/use-access";
import { usePeople } from "../_data/use-people";
import { usePublication } from "../_data/use-publication";
import { useWorkspace } from "../_data/workspace-context";
import { PersonPicker, SharedPeople } from "./shared-people";

const visibilities = {
  team: { Icon: Users, name: "Team", text: "Everyone can read it, and editors can change it." },
  private: { Icon: Lock, name: "Private", text: "Only its owner and the people named here. Not even admins." },
};

interface Props {
  item: ItemRef;
  sharing: Sharing;
  onClose: () => void;
}

export function ShareDialog(props: Props) {
  const { sharing, onClose } = props;
  if (sharing.can.share) return <SharingForm {...props} />;
  const { name, text } = visibilities[sharing.visibility];
  return (
    <Dialog title="Who has access" description={`${name}. ${text}`} onClose={onClose}>
      <SharedPeople {...sharing} people={sharing.visibility === "private" ? sharing.people : []} />
    </Dialog>
  );
}

/** Nothing changes before Apply: an arrow key on the wrong option must not show a private text to everyone. */
function SharingForm({ item, sharing, onClose }: Props) {
  const { user } = useWorkspace().session;
  const { publication } = usePublication(item);
  // It keeps the etag that it started from, whatever arrives meanwhile.
  const [draft, setDraft] = useState(sharing);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [chosen, setChosen] = useState<Person>();
  const { data: everyone = [] } = usePeople();
  const { visibility, owner } = draft;
  const isPrivate = visibility === "private";
  const candidates = everyone.filter(
    ({ id, active }) => active && ![owner, ...draft.people].some((each) => each?.id === id),
  );
  // Someone who is chosen counts as added.
  const added = isPrivate ? candidates.filter(({ id }) => id === chosen?.id) : [];
  const people = [...draft.people, ...added.map(({ id, name }) => ({ id, name, access: "view" as const }))];

  async function apply() {
    setBusy(true);
    try {
      const applied = await client[item.collection].share(item.id, draft, { visibility, people });
      // The next change needs this etag at once. Someone who may make none may be shut out, which only a read tells.
      await (applied.can.share ? mutate(sharingKey(item), applied) : mutate(sharingKey(item)));
      onClose();
    } catch (error) {
      const isStale = error instanceof ApiError && error.status === 412;
      if (isStale && "current" in error.problem) setDraft(error.problem.current as Sharing);
      const stale = "Someone changed the sharing meanwhile, so yours was not applied. This is how it stands now.";
      setFailure(isStale ? stale : messageOf(error));
    } finally {
      setBusy(false);
    }
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={busy} onClick={apply}>
        Apply
      </Button>
    </>
  );
  const inherits = isPrivate && everyone.some((person) => person.id === owner?.id && !canManageItems(person));
  const shutsSelfOut = isPrivate && !inherits && ![owner, ...people].some((person) => person?.id === user?.id);
  const description = `Choose who can open this ${nounOf(item.collection)} and its history.`;
  return (
    <Dialog title="Share" description={description} footer={footer} onClose={onClose}>
      <div className="grid grid-cols-1 gap-4">
        {failure && <Notice tone="danger">{failure}</Notice>}
        <VisibilityChoice value={visibility} onChange={(visibility) => setDraft({ ...draft, visibility })} />
        {isPrivate && (
          <>
            <SharedPeople {...draft} onChange={(people) => setDraft({ ...draft, people })} />
            <PersonPicker
              candidates={candidates}
              chosen={added[0]}
              onChoose={setChosen}
              onAdd={() => {
                setDraft({ ...draft, people });
                setChosen(undefined);
              }}
            />
          </>
        )}
        {inherits && <Notice>{owner?.name} can no longer manage it, so you will become its owner.</Notice>}
        {shutsSelfOut && <Notice tone="warning">You will lose access, unless you add yourself.</Notice>}
        {isPrivate && publication?.published && (
          <Notice tone="warning">Version {publication.published.version} stays public until it is withdrawn.</Notice>
        )}
      </div>
    </Dialog>
  );
}

function VisibilityChoice({ value, onChange }: { value: Visibility; onChange: (value: Visibility) => void }) {
  return (
    <fieldset aria-label="Visibility" className="grid gap-2">
      {Object.entries(visibilities).map(([option, { Icon, name, text }]) => (
        <label
          key={option}
          className="flex cursor-pointer items-center gap-3 rounded-lg border px-3 py-2.5 has-checked:border-accent"
        >
          <Icon className="text-muted" />
          <span className="flex-1 font-medium">
            {name} <span className="block font-normal text-muted text-xs leading-relaxed">{text}</span>
          </span>
          <input
            type="radio"
            name="visibility"
            className="size-4 shrink-0 accent-accent"
            checked={value === option}
            onChange={() => onChange(option as Visibility)}
          />
        </label>
      ))}
    </fieldset>
  );
}
