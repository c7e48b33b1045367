import { Fragment, useState } from "react";
import { Button } from "@/app/_ui/button";
import {
  type Block,
  type Changes,
  isLeftOut,
  type LeftOut,
  type SuggestedChange,
  shownParts,
  textWithout,
} from "@/lib/editor/suggestions/changes";
import { proseStyle } from "../../_conflict/marked-text";
import { Unchanged } from "../../_conflict/passages";
import { Marked } from "../../_history/diff-view";

interface Props {
  changes: Changes;
  leftOut?: LeftOut;
  /** Missing where there is nothing to choose. */
  onChoose?: (change: SuggestedChange, isTaken: boolean) => void;
}

/** More than this at once would delay the dialog. */
const blocksAtOnce = 200;

/** The text from top to bottom, with unchanged stretches folded and a tick box before each change. */
export function ChangeList({ changes: { title, body }, ...choosing }: Props) {
  const [limit, setLimit] = useState(blocksAtOnce);
  return (
    <section aria-label="Suggested changes">
      {title[0]?.kind === "changed" && (
        <div className="font-semibold text-lg">
          <ChangedBlock block={title[0]} {...choosing} />
        </div>
      )}
      {body.slice(0, limit).map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a block is its place in the text
        <Fragment key={index}>
          {block.kind === "changed" ? (
            <ChangedBlock block={block} {...choosing} />
          ) : (
            <Unchanged text={block.text} first={index === 0} last={index === body.length - 1} />
          )}
        </Fragment>
      ))}
      {body.length > limit && (
        <Button className="mt-3 w-full" onClick={() => setLimit(limit * 2)}>
          Show more
        </Button>
      )}
    </section>
  );
}

function nameOf({ number, parts, isMove }: SuggestedChange) {
  const [before, after] = (["added", "removed"] as const).map((kind) => textWithout(parts, kind).trim().slice(0, 80));
  const deed =
    before && after
      ? `“${before}” to “${after}”`
      : after
        ? `add “${after}”`
        : before
          ? `remove “${before}”`
          : "spacing";
  return `Change ${number}${isMove ? ", a move" : ""}: ${deed}`;
}

const none: LeftOut = new Set();

const tagStyle =
  "mr-1 select-none whitespace-nowrap rounded border border-edge border-dashed px-1.5 py-0.5 font-normal text-muted text-xs";

function ChangedBlock({
  block,
  leftOut = none,
  onChoose,
}: { block: Block & { kind: "changed" } } & Omit<Props, "changes">) {
  return (
    <p dir="auto" className={`my-1.5 border-accent border-l-2 py-1 pr-3.5 pl-3 ${proseStyle}`}>
      {block.pieces.map((piece, index) =>
        piece.kind === "same" ? (
          piece.text
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: a piece is its place in the line
          <Fragment key={index}>
            {onChoose && (
              <label className="-my-1 inline-flex size-6 cursor-pointer select-none items-center justify-center align-middle">
                <input
                  type="checkbox"
                  aria-label={nameOf(piece)}
                  title={nameOf(piece)}
                  className="size-4 cursor-pointer accent-accent"
                  checked={!isLeftOut(piece, leftOut)}
                  onChange={({ target }) => onChoose(piece, target.checked)}
                />
              </label>
            )}
            {piece.isMove && <span className={tagStyle}>move</span>}
            {isLeftOut(piece, leftOut) && <span className={tagStyle}>left out</span>}
            <Marked parts={shownParts(piece, leftOut)} />
          </Fragment>
        ),
      )}
    </p>
  );
}
