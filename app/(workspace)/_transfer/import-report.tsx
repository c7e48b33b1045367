import { Check, CircleAlert, CircleMinus, Info } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { byNote, byReason, type FileResult, overlapOf, type Report } from "@/lib/transfer/report";
import { ItemLink } from "../_items/item-link";

const shownAtFirst = 5;
const shownPerClick = 500;

interface Actions {
  onLeave: () => void;
  onResolve: (file: FileResult) => void;
}

interface GroupProps extends Actions {
  icon: ReactNode;
  heading: string;
  reason?: string;
  files: FileResult[];
}

function Group({ icon, heading, reason, files, onLeave, onResolve }: GroupProps) {
  const [shown, setShown] = useState(shownAtFirst);
  const hidden = files.length - shown;
  if (files.length === 0) return null;
  return (
    <div className="flex gap-2.5 [&>svg]:mt-0.5">
      {icon}
      <div className="wrap-anywhere min-w-0">
        <h3 className="font-medium">{heading}</h3>
        {reason && <p>{reason}</p>}
        <ul className="text-[13px] text-muted leading-6">
          {files.slice(0, shown).map((file, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: paths can repeat, and a row has no state
            <li key={index}>
              {file.item ? (
                <ItemLink item={file.item} className="block text-accent hover:underline" onClick={onLeave}>
                  {file.path}
                </ItemLink>
              ) : (
                file.path
              )}
              {overlapOf(file) && (
                <Button className="my-1 text-ink" aria-label={`Resolve ${file.path}`} onClick={() => onResolve(file)}>
                  Resolve
                </Button>
              )}
            </li>
          ))}
        </ul>
        {hidden > 0 && (
          <button
            type="button"
            className="cursor-pointer font-medium text-[13px] leading-6 hover:underline"
            onClick={() => setShown(shown + shownPerClick)}
          >
            Show {hidden > shownPerClick ? `${shownPerClick} of ` : ""}
            {hidden.toLocaleString("en")} more
          </button>
        )}
      </div>
    </div>
  );
}

const leftOut = [
  ["failed", "Not imported", <CircleAlert key="failed" className="text-danger" />],
  ["skipped", "Skipped", <CircleMinus key="skipped" className="text-muted" />],
] as const;

const imported = { created: "Created", updated: "Updated", unchanged: "Unchanged" };

/** What became of each file, with what needs attention first. */
export function ImportReport({ report, isCovered, ...actions }: { report: Report; isCovered: boolean } & Actions) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    // A conflict dialog that opened by itself has no control to give the focus back to.
    if (!isCovered && document.activeElement === document.body) section.current?.focus();
  }, [isCovered]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long report must scroll by keyboard
    <section ref={section} aria-label="Files" tabIndex={0} className="grid gap-4">
      {report.stopped && <Notice tone="warning">{report.stopped}</Notice>}
      {leftOut.map(([kind, heading, icon]) =>
        byReason(report, kind).map(([reason, files]) => (
          <Group key={reason} icon={icon} heading={heading} reason={reason} files={files} {...actions} />
        )),
      )}
      {byNote(report).map(([note, files]) => (
        <Group
          key={note}
          icon={<Info className="text-accent" />}
          heading="Note"
          reason={note}
          files={files}
          {...actions}
        />
      ))}
      {Object.entries(imported).map(([kind, heading]) => (
        <Group
          key={kind}
          icon={<Check className="text-success" />}
          heading={heading}
          files={report.files.filter((file) => file.kind === kind)}
          {...actions}
        />
      ))}
    </section>
  );
}
