"use client";

import { notFound, usePathname } from "next/navigation";
import { useOpenItem } from "../_items/address";

/** The server never draws a page inside the workspace, so a page's own `notFound()` would come too late for a 404. */
export function AddressCheck() {
  const item = useOpenItem();
  return /^\/(read|edit)\//.test(usePathname()) && !item ? notFound() : null;
}
