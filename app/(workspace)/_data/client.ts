import { createClient } from "@/lib/client";
import { AccountGuard } from "@/lib/editor/browser/account-guard";

export const guard = new AccountGuard();

/** It never resends by itself: SWR repeats reads, and the editor repeats its saves. */
export const client = createClient({ resends: 0, fetch: guard.fetch });
