import { useEffect, useEffectEvent, useRef, useState } from "react";
import { mutate } from "swr";
import { messageOf, useToast } from "@/app/_ui/toast";
import { createClient } from "@/lib/client";
import { collections } from "@/lib/contract/collections";
import { type Dropped, droppedSources } from "@/lib/transfer/browser-files";
import type { Progress } from "@/lib/transfer/import";
import type { Report } from "@/lib/transfer/report";
import type { Source } from "@/lib/transfer/sources";
import { listKey } from "../_shell/item-cache";

export type ImportState =
  | { step: "choosing"; error?: string }
  | { step: "running"; progress?: Progress; stopping?: boolean }
  | { step: "finished"; report: Report };

async function loadImporter() {
  try {
    return await import("@/lib/transfer/import");
  } catch {
    throw new Error("Could not reach Keepboth, so nothing was imported.");
  }
}

/** Imports what is passed to `start`, and each new `dropped`. */
export function useImport(dropped: Dropped[]) {
  const toast = useToast();
  const [state, setState] = useState<ImportState>({ step: "choosing" });
  const running = useRef<AbortController>(undefined);

  const isRunning = state.step === "running";
  useEffect(() => {
    if (!isRunning) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [isRunning]);

  async function start(sources: Source[]) {
    running.current = new AbortController();
    const { signal } = running.current;
    const onProgress = (progress: Progress) => setState({ step: "running", progress, stopping: signal.aborted });
    setState({ step: "running" });
    try {
      const { importFiles } = await loadImporter();
      // Unlike the editor's client, this one resends a request whose answer was lost.
      setState({ step: "finished", report: await importFiles(createClient(), sources, { signal, onProgress }) });
      for (const collection of collections) void mutate(listKey(collection));
    } catch (error) {
      setState({ step: "choosing", error: messageOf(error) });
    }
  }

  const taken = useRef<Dropped[]>(undefined);
  const take = useEffectEvent((files: Dropped[]) => {
    // An effect may run twice, and an import must not.
    if (files.length === 0 || taken.current === files) return;
    taken.current = files;
    if (isRunning) toast({ text: "An import is running. Drop these files again when it has finished." });
    else void start(droppedSources(files));
  });
  useEffect(() => take(dropped), [dropped]);

  function stop() {
    running.current?.abort();
    if (isRunning) setState({ ...state, stopping: true });
  }

  return { state, start, stop };
}
