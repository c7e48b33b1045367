import { ChevronRight } from "lucide-react";
import { ancestorsOf, nameOf, withoutMarkdownExtension } from "@/lib/paths/parts";
import { FolderLink } from "../_tree/folder-link";

const linkStyle = "flex touch:min-h-11 touch:min-w-11 items-center rounded-md hover:text-ink hover:underline";

export function Breadcrumbs({ path }: { path: string }) {
  return (
    <nav aria-label="Breadcrumbs" className="text-[13px] text-muted">
      <ol className="wrap-anywhere flex flex-wrap items-center gap-x-1 *:flex *:items-center *:gap-1 [&_svg]:size-3.5">
        <li className="print:hidden">
          <FolderLink folder="" className={linkStyle}>
            Pages
          </FolderLink>
          <ChevronRight />
        </li>
        {ancestorsOf(path).map((folder) => (
          <li key={folder}>
            <FolderLink folder={folder} dir="auto" className={linkStyle}>
              {nameOf(folder)}
            </FolderLink>
            <ChevronRight />
          </li>
        ))}
        <li aria-current="page" dir="auto">
          {withoutMarkdownExtension(nameOf(path))}
        </li>
      </ol>
    </nav>
  );
}
