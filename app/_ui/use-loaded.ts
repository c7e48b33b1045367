import { useEffect, useState } from "react";

export type Load<Value> = (signal: AbortSignal) => Promise<Value>;

/**
 * The result of `load`, and never of an earlier one. Unlike SWR it keeps no cache, which would fill with whole
 * documents, and it stops work that is no longer wanted.
 */
export function useLoaded<Value>(load: Load<Value> | undefined) {
  const [state, setState] = useState<{ load: Load<Value>; value?: Value; error?: unknown }>();
  const isSettled = state?.load === load;
  useEffect(() => {
    if (!load || isSettled) return;
    const loading = new AbortController();
    const settle = (result: { value: Value } | { error: unknown }) =>
      loading.signal.aborted || setState({ load, ...result });
    load(loading.signal).then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return () => loading.abort();
  }, [load, isSettled]);
  const { value, error } = (isSettled && state) || {};
  return { value, error, retry: () => setState(undefined) };
}
