import { CloudOff, FileQuestion } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading } from "@/app/_ui/on-demand";
import { messageOf } from "@/app/_ui/toast";
import { type ItemRef, nounOf } from "@/lib/contract/collections";
import { TopBar } from "../_shell/top-bar";
import { Editor } from "./editor";
import { useItemSession } from "./use-item-session";

export function ItemScreen({ item }: { item: ItemRef }) {
  const { session, error, notFound, reload } = useItemSession(item);
  if (session) return <Editor item={item} session={session} />;
  const noun = nounOf(item.collection);
  return (
    <>
      <TopBar />
      {notFound ? (
        <EmptyState
          icon={<FileQuestion />}
          heading={`This ${noun} was not found`}
          text="It may be in the trash, or the link may be wrong. Choose another from the sidebar."
        />
      ) : error ? (
        <EmptyState icon={<CloudOff />} heading={`This ${noun} did not load`} text={messageOf(error)}>
          <Button onClick={reload}>Try again</Button>
        </EmptyState>
      ) : (
        <Loading />
      )}
    </>
  );
}
