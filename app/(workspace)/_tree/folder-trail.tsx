import { Fragment } from "react";
import { ancestorsOf, nameOf } from "@/lib/paths";
import { FolderLink } from "./folder-link";

/** Links to the folders above a path. */
export function FolderTrail({ path }: { path: string }) {
  return (
    <p className="flex min-w-0 items-center gap-1.5 text-[13px] text-muted">
      {["", ...ancestorsOf(path)].map((folder) => (
        <Fragment key={folder}>
          {folder && <span aria-hidden>/</span>}
          <FolderLink folder={folder} dir="auto" className="truncate rounded-sm py-1 touch:py-3 hover:text-ink">
            {nameOf(folder) || "Pages"}
          </FolderLink>
        </Fragment>
      ))}
    </p>
  );
}
