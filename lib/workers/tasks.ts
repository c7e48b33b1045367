// The entry point of the worker threads, built as dist/tasks.js.
import { outlineOf } from "@/lib/markdown/outline";
import type { Article } from "@/lib/markdown/render-page";
import { toParcels } from "./parcels";

export { applyEdits } from "@/lib/content/parts/apply-edits";
export { findLinks } from "@/lib/links/find-links";
export { respell } from "@/lib/links/respell";
export { findReturned, followStep } from "@/lib/review/anchors/step";
export { merge } from "./merge-task";
export { unifiedDiff } from "./unified-diff";

export const outlineInParcels = (body: string) => toParcels(outlineOf(body));

/** Loaded apart, so that a thread that merges does not wait for the highlighter and KaTeX. */
export const renderPage = async (article: Article) => (await import("@/lib/markdown/render-page")).renderPage(article);
