import { CloudOff } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { messageOf } from "@/lib/client/error-message";
import { type ItemRef, nounOf, pathOf } from "@/lib/contract/collections";
import { useAccess } from "../_data/use-access";
import { useHasDraft } from "../_data/use-draft-refs";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { useWorkspace } from "../_data/workspace-context";
import { useItemSession } from "../_editor/session/use-item-session";
import { readPathOf, type View } from "../_items/address";
import { TopBar } from "../_navigation/top-bar";
import { AccessLost, Missing, NotFound } from "../_reader/missing";
import { SuggestionDialogs } from "../_suggestions/suggestion-dialogs";
import { UnsentNotice } from "../_suggestions/unsent-notice";
import { placeOfItem } from "../_tree/model/entries";
import { useReveal } from "../_tree/use-reveal";
import { views } from "./views";

const SuggestingScreen = onDemand(async () => (await import("./suggesting-screen")).SuggestingScreen, Loading);

const preloadMilliseconds = 500;
const slowMilliseconds = 150;

/** One session serves both views, so that switching between them drops nothing. */
export function ItemScreen({ item, view }: { item: ItemRef; view: View }) {
  const { session, error, notFound, reload } = useItemSession(item);
  const { signedOut } = useWorkspace();
  const { can, lost, loading } = useAccess(item);
  // Once this view is up, so that the switch to the other is at once, and works offline.
  const other = view === "edit" ? views.read : can.edit ? views.edit : undefined;
  useEffect(() => {
    const timer = other && setTimeout(other.preload, preloadMilliseconds);
    return () => clearTimeout(timer);
  }, [other]);
  const isSuggesting = useSearchParams().has("suggest") && view === "edit";
  const [lastView, setLastView] = useState(view);
  if (!isSuggesting && lastView !== view) setLastView(view);
  if (isSuggesting && !loading && (session || notFound)) {
    const from = can.edit ? lastView : "read";
    return (
      <>
        {session && <ShowInTree item={item} session={session} />}
        <SuggestingScreen item={item} session={session} isGone={notFound || lost} from={from} />
      </>
    );
  }
  if (session && !loading) {
    const Screen = view === "read" ? Reading : Editing;
    return (
      <>
        <ShowInTree item={item} session={session} />
        <Screen item={item} session={session} />
        <UnsentNotice item={item} />
        {!lost && <SuggestionDialogs item={item} session={session} />}
      </>
    );
  }
  if (notFound) return view === "read" ? <Missing item={item} /> : <NotFound item={item} />;
  return (
    <>
      <TopBar />
      {error ? (
        <EmptyState
          icon={<CloudOff />}
          heading={`This ${nounOf(item.collection)} did not load`}
          text={signedOut ? "Sign in to open it." : messageOf(error)}
        >
          <Button onClick={reload}>Try again</Button>
        </EmptyState>
      ) : (
        <LoadingIfSlow />
      )}
    </>
  );
}

/** Most items come at once, and a spinner's frames would only hold them up. */
function LoadingIfSlow() {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSlow, slowMilliseconds, true);
    return () => clearTimeout(timer);
  }, []);
  return isSlow && <Loading />;
}

function ShowInTree({ item, session }: EditorProps) {
  const { base, newer, missing } = useEditorState(session);
  useReveal(missing ? undefined : placeOfItem(item, (newer ?? base).path));
  return null;
}

function Reading({ item, session }: EditorProps) {
  const { lost } = useAccess(item);
  const { missing, lostItem } = useEditorState(session);
  if (missing || lost) return <Missing item={item} wasRead lostItem={lostItem} />;
  return <views.read item={item} session={session} />;
}

/** Once access is lost, the text stays on screen only for the sake of this person's own unsaved edits, or of a lost item. */
function Editing({ item, session }: EditorProps) {
  const { lost } = useAccess(item);
  const { dirty, lostItem } = useEditorState(session);
  const hasDraft = useHasDraft(item);
  const staysHere = useStaysInEditor({ item, session });
  if (lost && !lostItem && !dirty && !hasDraft) return <AccessLost item={item} />;
  return staysHere ? <views.edit item={item} session={session} /> : <Loading />;
}

/**
 * Sends someone who may not edit on to the reading view, unless they have unsaved text or asked for the source. It is
 * decided on arrival: an editor that is open does not close when its person's role changes.
 */
function useStaysInEditor({ item, session }: EditorProps) {
  const { drafts } = useWorkspace();
  const { can, lost } = useAccess(item);
  const [stays, setStays] = useState(
    () => can.edit || session.getState().dirty || new URLSearchParams(location.search).has("source"),
  );
  useEffect(() => {
    // What a lost item still shows is for the editor to say, and access may come back.
    if (stays || lost) return;
    if (can.edit) return setStays(true);
    let isShown = true;
    const decide = (refs: ItemRef[]) => {
      if (!isShown) return;
      if (refs.some((ref) => pathOf(ref) === pathOf(item))) setStays(true);
      else history.replaceState(null, "", readPathOf(item) + location.search + location.hash);
    };
    void drafts.list().then(decide, () => decide([]));
    return () => {
      isShown = false;
    };
  }, [stays, lost, can.edit, drafts, item]);
  return stays || lost;
}
