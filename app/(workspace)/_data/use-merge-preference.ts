import { useState } from "react";
import { mergesWithoutAsking, setMergesWithoutAsking } from "@/lib/editor/browser/merge-preference";
import { identityOf } from "./use-account";
import { useWorkspace } from "./workspace-context";

/** For a control that is mounted when it is opened, and so reads the choice afresh. */
export function useMergePreference() {
  const owner = identityOf(useWorkspace().session);
  const [isQuiet, setQuiet] = useState(() => mergesWithoutAsking(owner));
  const change = (wanted: boolean) => {
    setMergesWithoutAsking(owner, wanted);
    setQuiet(mergesWithoutAsking(owner));
  };
  return [isQuiet, change] as const;
}
