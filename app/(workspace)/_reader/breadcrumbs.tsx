import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { ancestorsOf, nameOf, withoutMarkdownExtension } from "@/lib/paths/parts";

const linkStyle = "flex touch:min-h-11 touch:min-w-11 items-center rounded-md hover:text-ink hover:underline";

const browsePathOf = (folder: string) => `/browse/${folder.split("/").map(encodeURIComponent).join("/")}`;

export function Breadcrumbs({ path }: { path: string }) {
  return (
    <nav aria-label="Breadcrumbs" className="text-[13px] text-muted">
      <ol className="wrap-anywhere flex flex-wrap items-center gap-x-1 *:flex *:items-center *:gap-1 [&_svg]:size-3.5">
        <li className="print:hidden">
          <Link href="/" prefetch={false} className={linkStyle}>
            Home
          </Link>
          <ChevronRight />
        </li>
        {ancestorsOf(path).map((folder) => (
          <li key={folder}>
            <Link href={browsePathOf(folder)} prefetch={false} dir="auto" className={linkStyle}>
              {nameOf(folder)}
            </Link>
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
