import { ExternalLink } from "lucide-react";
import { useState } from "react";
import { Button, buttonStyle } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { Time } from "@/app/_ui/time";
import { ApiError, ConflictError, type Publication } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { staysPrivate } from "@/lib/contract/links";
import { client } from "../_data/client";
import { useAccess } from "../_data/use-access";
import { usePublication } from "../_data/use-publication";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { SavedBy } from "../_items/saved-by";
import { useSavedLinks } from "../_links/use-links";
import { ChangesSince } from "./changes-since";

interface Props extends EditorProps {
  publication: Publication;
  onClose: () => void;
}

export function PublishDialog({ item, session, publication, onClose }: Props) {
  const { base, dirty } = useEditorState(session);
  const { can, sharing } = useAccess(item);
  const { reload } = usePublication(item);
  // The editor behind may follow other people's saves. What gets published moves on only with a word to the person.
  const [opened] = useState(base);
  const [seen, setSeen] = useState(base);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const { published } = publication;
  const leftOut = (useSavedLinks(item, seen.version) ?? []).filter((link) => staysPrivate(link, item.id));

  async function attempt(write: () => Promise<Publication>) {
    setBusy(true);
    setFailure(undefined);
    try {
      await reload(await write(), { revalidate: false });
    } catch (error) {
      const isStale = error instanceof ApiError && error.status === 412;
      if (isStale) setFailure("Someone else published or withdrew it meanwhile. This is how it stands now.");
      else if (error instanceof ConflictError && !error.deleted) setSeen(error.current);
      else setFailure(messageOf(error));
      await reload();
    } finally {
      setBusy(false);
    }
  }

  const hasNews = !published || published.version < seen.version;
  const since = published?.version ?? opened.version;
  const showsChanges = hasNews && since < seen.version;
  const description = published ? (
    <>
      {published.published_by
        ? `${published.published_by} published version ${published.version}`
        : `Version ${published.version} was published`}{" "}
      <Time at={published.published_at} />. Anyone can read it without signing in. Later edits stay out of it until they
      are published.
    </>
  ) : (
    `Version ${seen.version} will be on a page that anyone can read without signing in. Front matter and comments are left out, and so are later edits until you publish again.`
  );
  const footer = (
    <>
      {published && can.edit && (
        <Button
          className="mr-auto"
          disabled={busy}
          onClick={() => attempt(() => client.articles.withdraw(item.id, publication))}
        >
          Withdraw
        </Button>
      )}
      <Button onClick={onClose}>{published ? "Done" : "Cancel"}</Button>
      {hasNews && can.publish && (
        <Button
          variant="primary"
          disabled={busy}
          onClick={() => attempt(() => client.articles.publish(seen, { seen: publication }))}
        >
          Publish version {seen.version}
        </Button>
      )}
    </>
  );

  const parts = [
    failure && (
      <Notice key="failure" tone="danger">
        {failure}
      </Notice>
    ),
    hasNews && seen !== opened && (
      <Notice key="newer" tone="danger">
        <SavedBy collection="articles" item={seen} since={opened.version} />, so nothing was published. Read what
        changed, then publish again.
      </Notice>
    ),
    dirty && can.publish && (
      <Notice key="unsaved" tone="warning">
        Your unsaved edits are not part of version {seen.version}. Save first to publish them.
      </Notice>
    ),
    !published && sharing?.visibility === "private" && (
      <Notice key="private" tone="warning">
        This article is private, but its published page will be open to all.
      </Notice>
    ),
    hasNews && leftOut.length > 0 && (
      <Notice key="files" tone="warning">
        The page will leave out what belongs to another, private item: {leftOut.map(({ target }) => target).join(", ")}.
        To publish a picture or file, attach it to this article.
      </Notice>
    ),
    published && <PublicLink key="link" path={published.path} />,
    showsChanges && <ChangesSince key="changes" version={since} article={seen} />,
  ].filter(Boolean);

  return (
    <Dialog
      wide={showsChanges}
      title={published ? "Published article" : "Publish article"}
      description={description}
      footer={footer}
      onClose={onClose}
    >
      {parts.length > 0 && <div className="grid grid-cols-1 gap-4">{parts}</div>}
    </Dialog>
  );
}

function PublicLink({ path }: { path: string }) {
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto] gap-2">
      <CopyField label="Public link" value={`${location.origin}${path}`} />
      <a href={path} target="_blank" rel="noreferrer" className={buttonStyle()}>
        <ExternalLink /> Open
      </a>
    </div>
  );
}
