import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useToast } from "@/app/_ui/toast";
import { createClient } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { type Dropped, droppedSources } from "@/lib/transfer/browser-files";
import type { ImportOptions } from "@/lib/transfer/import";
import { type FileResult, type ImportResult, overlapOf, type Report } from "@/lib/transfer/report";
import type { Progress } from "@/lib/transfer/run";
import type { Source } from "@/lib/transfer/sources";
import { guard } from "../_data/client";
import { noteOwnWrite } from "../_data/item-cache";

type Choices = Pick<ImportOptions, "to" | "encoding">;

export type ImportState =
  | { step: "choosing"; error?: string }
  | { step: "running"; progress?: Progress; stopping?: boolean }
  | { step: "finished"; report: Report; resolving?: FileResult; again(choices: Choices): void };

async function loadImporter() {
  try {
    return await import("@/lib/transfer/import");
  } catch {
    throw new Error("Could not reach Keepboth, so nothing was imported.");
  }
}

/** Imports what is passed to `start`, and each new `dropped`, into the folder `to`. */
export function useImport(dropped: Dropped[], to?: string) {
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

  async function start(sources: Source[], choices: Choices = {}) {
    running.current = new AbortController();
    const { signal } = running.current;
    const onProgress = (progress: Progress) => setState({ step: "running", progress, stopping: signal.aborted });
    setState({ step: "running" });
    try {
      const { importFiles } = await loadImporter();
      // Unlike the editor's client, this one resends a request whose answer was lost.
      const report = await importFiles(createClient({ fetch: guard.fetch }), sources, {
        ...choices,
        signal,
        onProgress,
      });
      const again = (more: Choices) => void start(sources, { ...choices, ...more });
      setState({
        step: "finished",
        report,
        again,
        resolving: report.stopped ? undefined : report.files.find(overlapOf),
      });
      noteOwnWrite();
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
    else if (state.step === "finished" && state.resolving) toast({ text: "Resolve or cancel this conflict first." });
    else void start(droppedSources(files), state.step === "choosing" ? { to } : {});
  });
  useEffect(() => take(dropped), [dropped]);

  function stop() {
    running.current?.abort();
    if (isRunning) setState({ ...state, stopping: true });
  }

  /** Opens the dialog for a file with overlaps, or closes it. */
  const resolve = (resolving?: FileResult) =>
    setState((state) => (state.step === "finished" ? { ...state, resolving } : state));

  /** Records how a file's overlaps ended, and goes on to the next such file. */
  const settle = (settled: FileResult, outcome: ImportResult) =>
    setState((state) => {
      if (state.step !== "finished") return state;
      const files = state.report.files.map((file) => (file === settled ? { path: file.path, ...outcome } : file));
      const next = state.resolving && files.slice(state.report.files.indexOf(settled)).find(overlapOf);
      return { ...state, report: { ...state.report, files }, resolving: next };
    });

  return { state, start, stop, resolve, settle };
}
