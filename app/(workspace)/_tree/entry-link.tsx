import { File, FileText, Folder, Image, Lock, Newspaper } from "lucide-react";
import { type ComponentProps, memo } from "react";
import { fileUrl } from "@/lib/files/urls";
import { ItemLink } from "../_items/item-link";
import { FolderLink } from "./folder-link";
import { type Entry, labelOf } from "./model/entries";

export const EntryIcon = memo(function EntryIcon({ entry }: { entry: Entry }) {
  if (entry.kind === "folder") return <Folder />;
  if (entry.kind === "file") return entry.type.startsWith("image/") ? <Image /> : <File />;
  return entry.collection === "articles" ? (
    <Newspaper role="img" aria-hidden={false} aria-label="Article" />
  ) : (
    <FileText />
  );
});

type LinkProps = ComponentProps<"a"> & { entry: Entry; showsName: boolean };

/** An entry's label and marks. The link covers the positioned row around it. */
export const EntryLink = memo(function EntryLink({ entry, showsName, ...props }: LinkProps) {
  const link = {
    ...props,
    dir: "auto",
    className: "touch:min-w-11 truncate touch:leading-11 outline-none after:absolute after:inset-0",
    children: labelOf(entry),
  };
  return (
    <>
      {entry.kind === "folder" && <FolderLink folder={entry.path} {...link} />}
      {entry.kind === "item" && <ItemLink item={entry} {...link} />}
      {entry.kind === "file" && <a href={fileUrl(entry.path)} target="_blank" rel="noopener" {...link} />}
      {showsName && <span className="max-w-1/2 shrink-0 truncate font-normal text-muted text-xs"> {entry.name}</span>}
      {entry.kind === "item" && entry.visibility === "private" && (
        <Lock role="img" aria-hidden={false} aria-label="Private" className="size-3!" />
      )}
    </>
  );
});
