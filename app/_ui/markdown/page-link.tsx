import { useRouter } from "next/navigation";
import type { ComponentProps, MouseEvent } from "react";
import { isModifiedClick } from "../modified-click";

/** A link to another page of the app, which opens without loading the app again. */
export function PageLink({ href = "", ...link }: ComponentProps<"a">) {
  const router = useRouter();
  const follow = (event: MouseEvent<HTMLAnchorElement>) => {
    if (event.defaultPrevented || isModifiedClick(event)) return;
    const { pathname, search, hash } = event.currentTarget;
    if (hash && pathname + search === location.pathname + location.search) return;
    event.preventDefault();
    // The workspace shows an item for its address alone, so Next need not ask the server for a page.
    if (pathname.startsWith("/read/")) history.pushState(null, "", href);
    else router.push(href);
  };
  return <a {...link} href={href} onClick={follow} />;
}
