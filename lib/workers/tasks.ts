// The entry point of the worker threads, built as dist/tasks.js.
export { findLinks } from "@/lib/links/find-links";
export { respell } from "@/lib/links/respell";
export { renderPage } from "@/lib/markdown/render-page";
export { merge } from "./merge-task";
