// The entry point of the worker threads, built as dist/tasks.js.
export { renderPage } from "@/lib/markdown/render-page";
export { merge } from "./merge-task";
