import { patched, patchFor, type Sectioned, type Text } from "@/lib/markdown/section-patch";

let last: Sectioned | undefined;

addEventListener("message", ({ data: text }: MessageEvent<Text>) => {
  const patch = patchFor(text, last);
  last = { ...text, sections: patched(last?.sections ?? [], patch) };
  // Copied here, so that the page's thread need not.
  const copy = structuredClone(patch);
  postMessage(copy, { transfer: copy.sections.map(({ json }) => json.buffer) });
});
