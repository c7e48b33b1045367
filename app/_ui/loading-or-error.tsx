import { messageOf } from "@/lib/client/error-message";
import { Button } from "./button";
import { Notice } from "./notice";
import { Loading } from "./on-demand";

/** Stands in for something that is on its way, or that failed to load. */
export function LoadingOrError({ error, retry }: { error: unknown; retry: () => void }) {
  if (!error) return <Loading />;
  return (
    <Notice tone="danger" className="m-4" actions={<Button onClick={() => retry()}>Try again</Button>}>
      This did not load. {messageOf(error)}
    </Notice>
  );
}
