import { Loading, onDemand } from "@/app/_ui/on-demand";

/** An item's two views. Each loads without the other. */
export const views = {
  read: onDemand(async () => (await import("../_reader/reader")).Reader, Loading),
  edit: onDemand(async () => (await import("../_editor/editor")).Editor, Loading),
};
