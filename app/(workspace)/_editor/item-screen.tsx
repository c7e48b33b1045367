import { CloudOff, FileQuestion, Lock } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading } from "@/app/_ui/on-demand";
import { messageOf } from "@/lib/client/error-message";
import { type ItemRef, nounOf, pathOf } from "@/lib/contract/collections";
import { useAccess } from "../_data/use-access";
import { useDraftRefs } from "../_data/use-draft-refs";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { useWorkspace } from "../_data/workspace-context";
import { TopBar } from "../_navigation/top-bar";
import { Editor } from "./editor";
import { useItemSession } from "./session/use-item-session";

export function ItemScreen({ item }: { item: ItemRef }) {
  const { session, error, notFound, reload } = useItemSession(item);
  const { signedOut } = useWorkspace();
  const { loading } = useAccess(item);
  if (session && !loading) return <WhileReadable item={item} session={session} />;
  const noun = nounOf(item.collection);
  return (
    <>
      <TopBar />
      {notFound ? (
        <EmptyState
          icon={<FileQuestion />}
          heading={`This ${noun} was not found`}
          text="It may be in the trash or private, or the link may be wrong. Choose another from the sidebar."
        />
      ) : error ? (
        <EmptyState
          icon={<CloudOff />}
          heading={`This ${noun} did not load`}
          text={signedOut ? "Sign in to open it." : messageOf(error)}
        >
          <Button onClick={reload}>Try again</Button>
        </EmptyState>
      ) : (
        <Loading />
      )}
    </>
  );
}

/** Once access is lost, the text stays on screen only for the sake of this person's own unsaved edits, or of a lost item. */
function WhileReadable({ item, session }: EditorProps) {
  const { lost } = useAccess(item);
  const { dirty, lostItem } = useEditorState(session);
  const hasDraft = useDraftRefs().some((ref) => pathOf(ref) === pathOf(item));
  if (!lost || lostItem || dirty || hasDraft) return <Editor item={item} session={session} />;
  return (
    <>
      <TopBar />
      <EmptyState
        icon={<Lock />}
        heading={`You no longer have access to this ${nounOf(item.collection)}`}
        text="Its owner has stopped sharing it with you, or it was deleted forever."
      />
    </>
  );
}
