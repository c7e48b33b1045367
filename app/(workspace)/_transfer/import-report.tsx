import { Check, CircleAlert, CircleMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Notice } from "@/app/_ui/notice";
import { byReason, type FileOutcome, type Report } from "@/lib/transfer/report";
import { ItemLink } from "../_shell/navigation";

const shownAtFirst = 5;
const shownPerClick = 500;

interface GroupProps {
  icon: ReactNode;
  heading: string;
  reason?: string;
  files: FileOutcome[];
  onLeave: () => void;
}

function Group({ icon, heading, reason, files, onLeave }: GroupProps) {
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
          {files.slice(0, shown).map(({ path, item }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: paths can repeat, and the list never changes
            <li key={index}>
              {item ? (
                <ItemLink item={item} className="block text-accent hover:underline" onClick={onLeave}>
                  {path}
                </ItemLink>
              ) : (
                path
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
export function ImportReport({ report, onLeave }: { report: Report; onLeave: () => void }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long report must scroll by keyboard
    <section aria-label="Files" tabIndex={0} className="grid gap-4">
      {report.stopped && <Notice tone="warning">{report.stopped}</Notice>}
      {leftOut.map(([kind, heading, icon]) =>
        byReason(report, kind).map(([reason, files]) => (
          <Group key={reason} icon={icon} heading={heading} reason={reason} files={files} onLeave={onLeave} />
        )),
      )}
      {Object.entries(imported).map(([kind, heading]) => (
        <Group
          key={kind}
          icon={<Check className="text-success" />}
          heading={heading}
          files={report.files.filter((file) => file.kind === kind)}
          onLeave={onLeave}
        />
      ))}
    </section>
  );
}
