import { Dialog } from "@/app/_ui/dialog";
import { isApple } from "@/app/_ui/use-shortcut";
import { type Format, named } from "./formats";
import { keyName } from "./key-names";

const rowsFor = (formats: Format[]) => formats.map(({ label, key = "" }) => [label, key]);

const groups = () => ({
  Text: [
    ...rowsFor(named("bold", "italic", "strikethrough", "code")),
    ["Link the selected text", "Mod-k"],
    ["Start or change a link", "Mod-Shift-k"],
    ["Link to a page", "[["],
    ["Follow a link", "Alt-Enter", "Mod-click"],
    ["Paste without formatting", isApple() ? "Mod-Alt-Shift-v" : "Mod-Shift-v"],
  ],
  Blocks: [
    ["Insert a block", "/"],
    ...rowsFor(named("heading1", "heading2", "heading3", "bullets", "numbers", "tasks")),
  ],
  "Lists and tables": [
    ["Next item, or the cell below", "Enter"],
    ["New line in a cell", "Shift-Enter"],
    ["Indent, or the next cell", "Tab"],
    ["Outdent, or the cell before", "Shift-Tab"],
    ["Tick a task", "Mod-Enter"],
    ["Let the next Tab leave the text", "Esc"],
  ],
  Editor: [
    ["Save", "Mod-s"],
    ["Undo", "Mod-z"],
    ["Redo", "Mod-Shift-z"],
    ["Find and replace", "Mod-f"],
    ["Search, with nothing selected", "Mod-k"],
    ["Comment", "Mod-Alt-m"],
    ["Read", "Mod-e"],
    ["This list", "Mod-/"],
  ],
});

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog
      wide
      title="Shortcuts"
      description="You can also type Markdown, such as **bold** or # Heading."
      onClose={onClose}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div tabIndex={0} className="grid gap-x-12 gap-y-6 rounded-sm outline-edge outline-offset-8 sm:grid-cols-2">
        {Object.entries(groups()).map(([name, rows]) => (
          <section key={name}>
            <h3 className="mb-1 font-semibold">{name}</h3>
            <dl>
              {rows.map(([label, ...keys]) => (
                <div key={label} className="flex items-center justify-between gap-4 py-1">
                  <dt>{label}</dt>
                  <dd className="flex gap-1">
                    {keys.map((key) => (
                      <kbd key={key} className="rounded border bg-panel px-1.5 py-0.5 font-sans text-muted text-xs">
                        {keyName(key)}
                      </kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
