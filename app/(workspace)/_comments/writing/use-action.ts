import { useState } from "react";
import type { ApiError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";

function inWords(error: unknown) {
  const objection = (error as Partial<ApiError>).problem?.errors?.find(({ field }) => field === "text");
  return objection ? `This ${objection.message}.` : messageOf(error);
}

/** Runs one action at a time, and keeps what to say if it fails. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  async function run(action: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    setFailure(undefined);
    await action().catch((error) => setFailure(inWords(error)));
    setBusy(false);
  }
  return { busy, failure, run };
}
