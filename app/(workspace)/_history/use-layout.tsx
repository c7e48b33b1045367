import { Columns2, Rows2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import type { Layout } from "./diff-view";

/** Carries the choice from one comparison to the next. */
let lastLayout: Layout = "inline";

const layouts = [
  { layout: "inline", label: "Inline", icon: <Rows2 /> },
  { layout: "split", label: "Side by side", icon: <Columns2 /> },
] as const;

/** The chosen layout, and the control that changes it. */
export function useLayout() {
  const [chosen, setChosen] = useState(lastLayout);
  const choose = (layout: Layout) => {
    lastLayout = layout;
    setChosen(layout);
  };
  const layoutSwitch = (
    <fieldset aria-label="Layout" className="flex shrink-0 gap-0.5">
      {layouts.map(({ layout, label, icon }) => (
        <Button
          key={layout}
          variant="quiet"
          className="max-lg:px-2"
          aria-pressed={layout === chosen}
          onClick={() => choose(layout)}
        >
          {icon} <span className="max-lg:sr-only">{label}</span>
        </Button>
      ))}
    </fieldset>
  );
  return { layout: chosen, layoutSwitch };
}
