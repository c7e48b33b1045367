import type { EditorView } from "@codemirror/view";
import { FileCode, Keyboard, Plus } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { togglePlainSource } from "../live-preview/plain-source";
import { applyFormat } from "./apply-format";
import { type Format, formats, insertions, lineFormats, named } from "./formats";
import { ariaKeyName, keyName } from "./key-names";

const buttons = named("heading2", "bold", "italic", "strikethrough", "code", "link", "bullets", "numbers", "tasks");
const onlyWhenWide = named("heading2", "strikethrough", "code", "numbers");
const inMenu = [...lineFormats, ...insertions, ...named("strikethrough", "code", "indent", "outdent")];

interface Props {
  view: EditorView | undefined;
  /** The syntax nodes that the cursor is in. */
  around: string[];
  isPlain: boolean;
  readOnly: boolean;
  onShortcuts: () => void;
}

/** The toolbar is one stop for Tab, and the arrow keys move within it. */
function moveFocus({ key, target, currentTarget }: KeyboardEvent<HTMLElement>) {
  const shown = [...currentTarget.querySelectorAll("button")].filter(({ offsetParent }) => offsetParent);
  const at = shown.indexOf(target as HTMLButtonElement);
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
  if (at >= 0 && next !== undefined) shown.at(next % shown.length)?.focus();
}

export function FormatBar({ view, around, isPlain, readOnly, onShortcuts }: Props) {
  const [focused, setFocused] = useState<string>();
  const chosen = useRef<Format>(undefined);
  const stop = (label: string) => ({
    label,
    tabIndex: label === (focused ?? (readOnly ? "Plain source" : formats.bold.label)) ? 0 : -1,
    onFocus: () => setFocused(label),
    onBlur: () => setFocused(undefined),
  });
  // The text keeps the focus, and a phone its keyboard.
  const keepFocus = { onMouseDown: (event: { preventDefault(): void }) => event.preventDefault() };

  const applyChosen = (event: Event) => {
    if (!view || !chosen.current) return;
    event.preventDefault();
    applyFormat(view, chosen.current);
    chosen.current = undefined;
  };

  return (
    <div
      role="toolbar"
      aria-label="Formatting"
      onKeyDown={moveFocus}
      className="mx-auto flex max-w-3xl items-center overflow-x-auto px-2 py-1 touch:py-0 sm:px-8"
    >
      {!readOnly &&
        buttons.map((format) => (
          <IconButton
            key={format.label}
            {...stop(format.label)}
            {...keepFocus}
            title={format.key ? `${format.label} (${keyName(format.key)})` : format.label}
            aria-keyshortcuts={format.key && ariaKeyName(format.key)}
            aria-pressed={format.node ? around.includes(format.node) : undefined}
            className={onlyWhenWide.includes(format) ? "max-sm:hidden" : ""}
            onClick={() => view && applyFormat(view, format)}
          >
            <format.icon />
          </IconButton>
        ))}
      {!readOnly && (
        <Menu
          align="start"
          onCloseAutoFocus={applyChosen}
          trigger={
            <IconButton {...stop("Insert")}>
              <Plus />
            </IconButton>
          }
        >
          {inMenu.map((format) => (
            <MenuItem
              key={format.label}
              onSelect={() => {
                chosen.current = format;
              }}
            >
              <format.icon /> {format.label}
            </MenuItem>
          ))}
        </Menu>
      )}
      <IconButton
        {...stop("Plain source")}
        {...keepFocus}
        aria-pressed={isPlain}
        className="ml-auto"
        onClick={() => view && togglePlainSource(view)}
      >
        <FileCode />
      </IconButton>
      <IconButton {...stop("Shortcuts")} {...keepFocus} aria-keyshortcuts={ariaKeyName("Mod-/")} onClick={onShortcuts}>
        <Keyboard />
      </IconButton>
    </div>
  );
}
