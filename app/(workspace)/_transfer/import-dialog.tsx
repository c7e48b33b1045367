import { FileText, FolderOpen } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Notice } from "@/app/_ui/notice";
import { plural } from "@/app/_ui/plural";
import { Progress } from "@/app/_ui/progress";
import { type Dropped, pickedSources } from "@/lib/transfer/browser-files";
import { overlapOf, summaryOf } from "@/lib/transfer/report";
import type { Source } from "@/lib/transfer/sources";
import { ImportConflict } from "./import-conflict";
import { ImportReport } from "./import-report";
import { type ImportState, useImport } from "./use-import";

interface PickerProps extends ComponentProps<typeof Button> {
  input?: { webkitdirectory: "" };
  onPick: (sources: Source[]) => void;
}

function Picker({ input, onPick, ...button }: PickerProps) {
  const field = useRef<HTMLInputElement>(null);
  const pick = ({ files }: HTMLInputElement) => files?.length && onPick(pickedSources([...files]));
  return (
    <>
      <Button onClick={() => field.current?.click()} {...button} />
      <input ref={field} type="file" multiple hidden onChange={(event) => pick(event.target)} {...input} />
    </>
  );
}

function statusOf(state: ImportState): string {
  if (state.step === "finished") return summaryOf(state.report);
  if (state.step === "choosing") {
    return "Choose files, a folder or a zip, or drop them anywhere in Keepboth. Folders, pictures and dates are kept, and nothing is overwritten. A page that was exported from here merges into its original.";
  }
  if (state.stopping) return "Stopping…";
  if (!state.progress) return "Looking for files…";
  if (state.progress.done === state.progress.total) return "Checking links…";
  return `Importing: ${state.progress.done.toLocaleString("en")} of ${plural(state.progress.total, "file")}`;
}

export function ImportDialog({ dropped, onClose }: { dropped: Dropped[]; onClose: () => void }) {
  const [folder, setFolder] = useState("");
  const to = folder.trim() || undefined;
  const { state, start, stop, resolve, settle } = useImport(dropped, to);
  const pick = (sources: Source[]) => start(sources, { to });
  // A running import is never closed on: it stops, and shows what it made.
  const dismiss = state.step === "running" ? stop : onClose;
  let content: ReactNode;
  let footer: ReactNode;
  if (state.step === "choosing") {
    content = (
      <div className="grid gap-4">
        {state.error && <Notice tone="danger">{state.error}</Notice>}
        <Field
          label="Into folder (optional)"
          hint="Left empty, a folder or zip keeps its own name. Type / for the top of the tree."
          value={folder}
          onChange={(event) => setFolder(event.target.value)}
        />
      </div>
    );
    footer = (
      <>
        <Picker input={{ webkitdirectory: "" }} onPick={pick}>
          <FolderOpen /> Choose a folder
        </Picker>
        <Picker variant="primary" onPick={pick}>
          <FileText /> Choose files
        </Picker>
      </>
    );
  } else if (state.step === "running") {
    const { done, total } = state.progress ?? {};
    content = <Progress aria-label="Files imported" value={done ?? 0} max={total || 1} />;
    footer = <Button onClick={dismiss}>Stop</Button>;
  } else {
    const { files, stopped } = state.report;
    content = (files.length > 0 || stopped) && (
      <ImportReport
        report={state.report}
        isCovered={!!state.resolving}
        onLeave={dismiss}
        onResolve={resolve}
        onEncoding={(encoding) => state.again({ encoding })}
      />
    );
    footer = (
      <Button variant="primary" onClick={dismiss}>
        Done
      </Button>
    );
  }
  const description = <span role="status">{statusOf(state)}</span>;
  const resolving = state.step === "finished" ? state.resolving : undefined;
  const overlap = resolving && overlapOf(resolving);
  return (
    <>
      <Dialog title="Import" description={description} interrupts footer={footer} onClose={dismiss}>
        {content}
      </Dialog>
      {overlap && resolving.item && (
        <ImportConflict
          key={state.step === "finished" ? state.report.files.indexOf(resolving) : undefined}
          path={resolving.path}
          item={resolving.item}
          overlap={overlap}
          onSettled={(outcome) => settle(resolving, outcome)}
          onCancel={() => resolve()}
        />
      )}
    </>
  );
}
