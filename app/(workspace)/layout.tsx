import type { ReactNode } from "react";
import { ToastProvider } from "@/app/_ui/toast";
import { Shell } from "./_shell/shell";
import { WorkspaceProvider } from "./_shell/workspace";

export default function WorkspaceLayout({ children }: { children: ReactNode }) {
  return (
    <ToastProvider>
      <WorkspaceProvider>
        <Shell>{children}</Shell>
      </WorkspaceProvider>
    </ToastProvider>
  );
}
