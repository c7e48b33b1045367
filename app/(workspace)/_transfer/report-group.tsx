import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { type FileResult, type Missing, overlapOf, unreadNameOf } from "@/lib/transfer/report";
import { ItemLink } from "../_items/item-link";
import { EncodingChoice } from "./encoding-choice";

const shownAtFirst = 5;
const shownPerClick = 500;

export interface Actions {
  onLeave: () => void;
  onResolve: (file: FileResult) => void;
  onEncoding: (encoding: string) => void;
}

/** A list that starts short, whatever its length. */
function Rows<Row>({ rows, className, children }: { rows: Row[]; className: string; children(row: Row): ReactNode }) {
  const [shown, setShown] = useState(shownAtFirst);
  const hidden = rows.length - shown;
  return (
    <>
      <ul className={className}>
        {rows.slice(0, shown).map((row, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: paths can repeat
          <li key={index}>{children(row)}</li>
        ))}
      </ul>
      {hidden > 0 && (
        <button
          type="button"
          className="cursor-pointer font-medium text-[13px] text-ink leading-6 hover:underline"
          onClick={() => setShown(shown + shownPerClick)}
        >
          Show {hidden > shownPerClick ? `${shownPerClick} of ` : ""}
          {hidden.toLocaleString("en")} more
        </button>
      )}
    </>
  );
}

const MissingList = ({ missing }: { missing: Missing[] }) => (
  <div className="mt-0.5 border-l-2 pl-2.5">
    <Rows rows={missing} className="">
      {({ target, isPicture }) => (
        <>
          {isPicture ? "Picture" : "Link"}: <bdi className="text-ink">{target}</bdi>
        </>
      )}
    </Rows>
  </div>
);

interface Props extends Actions {
  icon: ReactNode;
  heading: string;
  /** With a reason, each file is also named as the person knows it. */
  reason?: string;
  files: FileResult[];
  showsMissing?: boolean;
}

export function ReportGroup({ icon, heading, reason, files, showsMissing, onLeave, onResolve, onEncoding }: Props) {
  if (files.length === 0) return null;
  function row(file: FileResult) {
    const { item, title, path, storedAt } = file;
    const isElsewhere = storedAt && !`/${path}`.endsWith(`/${storedAt}`);
    const sample = unreadNameOf(file);
    return (
      <>
        {item && (
          <ItemLink item={item} dir="auto" className="block w-fit py-0.5 text-accent hover:underline" onClick={onLeave}>
            {title}
          </ItemLink>
        )}
        <div>{reason ? `${path}${isElsewhere ? ` → ${storedAt}` : ""}` : storedAt}</div>
        {showsMissing && file.missing && <MissingList missing={file.missing} />}
        {overlapOf(file) && (
          <Button className="my-1 text-ink" aria-label={`Resolve ${path}`} onClick={() => onResolve(file)}>
            Resolve
          </Button>
        )}
        {sample && <EncodingChoice sample={sample} onChoose={onEncoding} />}
      </>
    );
  }
  return (
    <div className="flex gap-2.5 [&>svg]:mt-0.5">
      {icon}
      <div className="wrap-anywhere min-w-0">
        <h3 className="font-medium">{heading}</h3>
        {reason && <p>{reason}</p>}
        <Rows rows={files} className="my-1 grid gap-1.5 text-[13px] text-muted leading-5">
          {row}
        </Rows>
      </div>
    </div>
  );
}
