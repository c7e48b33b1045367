import { TableOfContents } from "lucide-react";
import { IconButton } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { hashOf } from "@/lib/markdown/anchors";
import { openAddress } from "../_items/address";
import type { OutlineEntry } from "./use-outline";

interface Props {
  entries: OutlineEntry[];
  /** The id of the heading whose section is on screen. */
  current?: string;
}

const indentOf = (depth: number) => ({ paddingInlineStart: `${0.75 + depth * 0.75}rem` });

/** Keeps the current entry in sight. `scrollIntoView` would move the text too. */
function centre(entry: HTMLElement | null) {
  const list = entry?.offsetParent;
  list?.scrollTo({ top: (entry?.offsetTop ?? 0) - list.clientHeight / 2 });
}

/** Beside the text, where there is room. */
export function Outline({ entries, current }: Props) {
  if (entries.length === 0) return null;
  return (
    <nav
      aria-label="Outline"
      className="sticky top-0 max-h-[calc(100dvh-3.5rem)] overflow-y-auto pt-14 pr-4 pb-8 text-[13px]"
    >
      <p className="mb-2 font-medium text-muted text-xs">On this page</p>
      <ol>
        {entries.map(({ id, text, depth }) => (
          <li key={id} ref={id === current ? centre : undefined}>
            <a
              href={hashOf(id)}
              dir="auto"
              aria-current={id === current ? "location" : undefined}
              style={indentOf(depth)}
              className="-outline-offset-2 wrap-anywhere block border-l py-1 touch:py-3.5 text-muted leading-snug hover:text-ink aria-[current]:border-accent aria-[current]:text-accent"
            >
              {text}
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** The same for a narrower screen, and while comments have its place. */
export function OutlineMenu({ entries, current }: Props) {
  if (entries.length === 0) return null;
  // Not Tailwind's `not-in-[…:has(…)]`: its `*` makes Chromium restyle the whole page for each new element, on any screen.
  return (
    <Menu
      trigger={
        <IconButton label="Outline" className="xl:hidden xl:in-[main:has([data-comments])]:inline-flex">
          <TableOfContents />
        </IconButton>
      }
    >
      <div className="relative max-h-[70dvh] w-72 max-w-[calc(100vw-2rem)] overflow-y-auto">
        {entries.map(({ id, text, depth }) => (
          <MenuItem
            key={id}
            ref={id === current ? centre : undefined}
            aria-current={id === current ? "location" : undefined}
            style={indentOf(depth)}
            onSelect={() => openAddress(location.pathname + hashOf(id))}
          >
            <span className={`truncate ${id === current ? "font-medium text-accent" : ""}`}>{text}</span>
          </MenuItem>
        ))}
      </div>
    </Menu>
  );
}
