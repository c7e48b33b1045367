import type { ReactNode } from "react";
import { Logo } from "@/app/_ui/logo";

export default function AccountLayout({ children }: { children: ReactNode }) {
  return (
    <main className="flex min-h-dvh flex-col items-center bg-panel px-4 pt-[12dvh] pb-12">
      <title>Keepboth</title>
      <Logo />
      <div className="mt-6 flex w-full max-w-sm flex-col rounded-xl border bg-raised p-6 sm:p-8">{children}</div>
    </main>
  );
}
