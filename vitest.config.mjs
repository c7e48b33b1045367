import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: { include: ["{app,db,lib,scripts}/**/*.test.ts"], testTimeout: 180_000, maxWorkers: "100%" },
});
