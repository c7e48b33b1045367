"use client";

import { useEffect, useState } from "react";

const minute = 60_000;
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

function wordsFor(date: Date, now: number): string {
  const minutes = Math.floor((now - date.getTime()) / minute);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return `on ${date.toLocaleDateString(undefined, { dateStyle: "medium" })}`;
}

/** "just now", "5 minutes ago" or "on 3 May 2026", kept up to date. `clock` adds the time of day. */
export function Time({ at, clock }: { at: string | number; clock?: boolean }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), minute / 2);
    return () => clearInterval(timer);
  }, []);
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()} className="whitespace-nowrap">
      {wordsFor(date, now)}
      {clock && ` (${date.toLocaleTimeString(undefined, { timeStyle: "short" })})`}
    </time>
  );
}
