import type { ComponentProps, MouseEvent } from "react";
import { isModifiedClick } from "@/app/_ui/modified-click";
import type { ItemRef } from "@/lib/contract/collections";
import { addressOf, openAddress, readPathOf, reviewPathOf, usePreferredView, type View } from "./address";

interface Props extends ComponentProps<"a"> {
  item: ItemRef;
  /** By default, the one that this person prefers. */
  view?: View;
  /** Opens the reading view at this text. */
  find?: string;
  /** Opens the reading view at a comment or a suggestion. */
  review?: Parameters<typeof reviewPathOf>[1];
}

export function ItemLink({ item, view, find, review, href: address, onClick, ...props }: Props) {
  const preferred = usePreferredView();
  const href =
    address ??
    (review ? reviewPathOf(item, review) : find ? readPathOf(item, find) : addressOf(item, view ?? preferred));
  const follow = (event: MouseEvent<HTMLAnchorElement>) => {
    onClick?.(event);
    if (isModifiedClick(event)) return;
    event.preventDefault();
    openAddress(href);
  };
  return <a href={href} onClick={follow} {...props} />;
}
