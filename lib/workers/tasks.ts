// The entry point of the worker threads, built as dist/tasks.js.
export { renderPage } from "@/lib/publishing/render-page";
export { merge } from "./merge-task";
