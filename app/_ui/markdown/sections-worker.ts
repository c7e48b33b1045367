import { sectionsOf } from "@/lib/markdown/sections";

addEventListener("message", ({ data: { source, title } }: MessageEvent<{ source: string; title?: string }>) => {
  const sections = sectionsOf(source, title);
  postMessage(sections, { transfer: sections.map(({ json }) => json.buffer) });
});
