import { Check, CircleAlert, CircleMinus, Info, Unlink } from "lucide-react";
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { inputStyle } from "@/app/_ui/field";
import { Notice } from "@/app/_ui/notice";
import { byNote, byReason, type FileResult, missingSummaryOf, type Report } from "@/lib/transfer/report";
import { type Actions, ReportGroup } from "./report-group";

const filteredFrom = 20;

const imported = { created: "Created", updated: "Updated", unchanged: "Unchanged" };

const wordsOf = ({ path, storedAt, title, missing = [] }: FileResult) =>
  [path, storedAt, title, ...missing.map(({ target }) => target)].join("\n").normalize().toLowerCase();

function Groups({ report, ...actions }: { report: Report } & Actions) {
  const explained = (heading: string, groups: [string, FileResult[]][], icon: ReactNode) =>
    groups.map(([reason, files]) => (
      <ReportGroup key={reason} icon={icon} heading={heading} reason={reason} files={files} {...actions} />
    ));
  return (
    <>
      {explained("Not imported", byReason(report, "failed"), <CircleAlert className="text-danger" />)}
      <ReportGroup
        icon={<Unlink className="text-danger" />}
        heading={missingSummaryOf(report) ?? ""}
        files={report.files.filter((file) => file.missing)}
        showsMissing
        {...actions}
      />
      {explained("Skipped", byReason(report, "skipped"), <CircleMinus className="text-muted" />)}
      {explained("Note", byNote(report), <Info className="text-accent" />)}
      {Object.entries(imported).map(([kind, heading]) => {
        const files = report.files.filter((file) => file.kind === kind);
        return (
          <ReportGroup
            key={kind}
            icon={<Check className="text-success" />}
            heading={heading}
            files={[...files.filter(({ item }) => item), ...files.filter(({ item }) => !item)]}
            {...actions}
          />
        );
      })}
    </>
  );
}

/** What became of each file, with what needs attention first. */
export function ImportReport({ report, isCovered, ...actions }: { report: Report; isCovered: boolean } & Actions) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    // A conflict dialog that opened by itself has no control to give the focus back to.
    if (!isCovered && document.activeElement === document.body) section.current?.focus();
  }, [isCovered]);
  const [typed, setTyped] = useState("");
  const filter = useDeferredValue(typed.trim().normalize().toLowerCase());
  const files = useMemo(
    () => (filter ? report.files.filter((file) => wordsOf(file).includes(filter)) : report.files),
    [report, filter],
  );
  const warning = report.stopped ?? report.unchecked;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long report must scroll by keyboard
    <section ref={section} aria-label="Files" tabIndex={0} className="grid gap-4">
      {warning && <Notice tone="warning">{warning}</Notice>}
      {report.files.length >= filteredFrom && (
        <input
          type="search"
          aria-label="Filter the report"
          placeholder="Filter by title or path"
          className={inputStyle}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      {filter && files.length === 0 && <p className="text-muted">No title or path has these words.</p>}
      <Groups report={{ files }} {...actions} />
    </section>
  );
}
