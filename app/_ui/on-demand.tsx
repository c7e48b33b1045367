"use client";

import { LoaderCircle } from "lucide-react";
import { type ComponentType, useEffect, useState } from "react";

const retryMilliseconds = 2000;

export const Loading = () => (
  <p className="m-auto flex items-center gap-2 p-6 text-muted">
    <LoaderCircle className="motion-safe:animate-spin" /> Loading…
  </p>
);

/**
 * A component whose code loads when it is first shown or preloaded. Unlike `lazy`, it appears at once when its code
 * is already here, and a failed download is tried again instead of taking the editor down. An error in the code itself
 * is thrown where the component is shown, like any other of its errors.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>, Fallback?: ComponentType) {
  let Loaded: ComponentType<Props> | undefined;
  let fault: unknown;
  const preload = () =>
    load().then(
      (component) => {
        Loaded = component;
      },
      (error) => {
        if (error?.name !== "ChunkLoadError") fault = error;
      },
    );

  function OnDemand(props: Props) {
    const [attempts, setAttempts] = useState(0);
    const isMissing = !Loaded;
    useEffect(() => {
      if (!isMissing) return;
      const attempt = () => preload().then(() => setAttempts(attempts + 1));
      if (attempts === 0) return void attempt();
      const timer = setTimeout(attempt, retryMilliseconds);
      return () => clearTimeout(timer);
    }, [attempts, isMissing]);
    if (isMissing && fault) throw fault;
    return Loaded ? <Loaded {...props} /> : Fallback && <Fallback />;
  }
  return Object.assign(OnDemand, { preload });
}
