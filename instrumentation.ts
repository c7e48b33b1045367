import { hasServices } from "@/lib/http/services";

/**
 * Next.js calls this once, before its first request. `keepboth serve` has started the runtime by then. Under a bare
 * `next start` nobody knows which address is bound, so local mode is off.
 */
export async function register() {
  if (process.env.NEXT_RUNTIME === "nodejs" && !hasServices()) {
    const { startRuntime } = await import("@/lib/server/runtime");
    const { readSettings } = await import("@/lib/server/settings");
    await startRuntime({ settings: readSettings(), packageRoot: process.cwd(), mayBeLocal: false });
  }
}
