"use client";

import { SignInForm } from "@/app/_account/sign-in-form";
import type { Session } from "@/lib/client";
import { Introduction, SessionGate } from "../account-page";

/** Anyone can write a link with `next`, so it is followed only within this site. */
function destination() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return next.startsWith("/") ? `${location.origin}${next}` : "/";
}

function elsewhere({ mode, workspace }: Session) {
  if (mode === "setup") return "/setup";
  return workspace ? destination() : undefined;
}

export default function SignInPage() {
  return (
    <SessionGate elsewhere={elsewhere}>
      {() => (
        <>
          <Introduction heading="Sign in">Welcome back to your team’s workspace.</Introduction>
          <SignInForm onSignedIn={() => location.replace(destination())} />
          <p className="mt-5 text-muted text-xs leading-relaxed">
            No account, or a forgotten password? An admin can give you a link.
          </p>
        </>
      )}
    </SessionGate>
  );
}
