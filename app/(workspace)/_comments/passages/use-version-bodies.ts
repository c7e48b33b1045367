import { useEffect, useMemo, useReducer } from "react";
import { NotFoundError } from "@/lib/client";
import { StoredBody } from "@/lib/editor/comments/sightings";
import { client } from "../../_data/client";
import { type EditorProps, useEditorState } from "../../_data/use-sessions";

const retryMilliseconds = 3000;

/**
 * The bodies of the versions that ranges count in. Nearly all were on the screen, and the rest are fetched. Null stands
 * for one that the server lacks.
 */
export function useVersionBodies({ item, session }: EditorProps, wanted: Set<number>) {
  const { base, newer, lostVersion } = useEditorState(session);
  const [attempts, noteAttempt] = useReducer((count: number) => count + 1, 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: after a backup is restored, a number names another text
  const bodies = useMemo(() => new Map<number, StoredBody | null>(), [lostVersion]);
  for (const version of bodies.keys()) if (!wanted.has(version)) bodies.delete(version);
  for (const { version, body } of newer ? [base, newer] : [base]) {
    if (wanted.has(version) && !bodies.has(version)) bodies.set(version, new StoredBody(body));
  }

  const missing = [...wanted].find((version) => !bodies.has(version));
  // biome-ignore lint/correctness/useExhaustiveDependencies: a failed attempt is followed by another
  useEffect(() => {
    if (!missing) return;
    const reading = new AbortController();
    const take = (body: StoredBody | null) => {
      bodies.set(missing, body);
      noteAttempt();
    };
    client[item.collection].version(item.id, missing, { signal: reading.signal }).then(
      ({ body }) => take(new StoredBody(body)),
      (error) => {
        if (error instanceof NotFoundError) take(null);
        else if (!reading.signal.aborted) setTimeout(noteAttempt, retryMilliseconds);
      },
    );
    return () => reading.abort();
  }, [item, bodies, missing, attempts]);
  return bodies;
}
