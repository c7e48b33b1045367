import { createClient } from "@/lib/client";

/** It never resends by itself: SWR repeats reads, and the editor repeats its saves. */
export const client = createClient({ resends: 0 });
