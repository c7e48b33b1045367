import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import { messageOf } from "@/app/_ui/toast";

/** Stands in for something that is on its way, or that failed to load. */
export function Pending({ error, retry }: { error: unknown; retry: () => void }) {
  if (!error) return <Loading />;
  return (
    <Notice tone="danger" className="m-4" actions={<Button onClick={() => retry()}>Try again</Button>}>
      This did not load. {messageOf(error)}
    </Notice>
  );
}
