import type { ReactNode } from "react";
import { ToastProvider } from "@/app/_ui/toast";
import { AddressCheck } from "./_shell/address-check";
import { Shell } from "./_shell/shell";
import { WorkspaceProvider } from "./_shell/workspace-provider";
import { ImportProvider } from "./_transfer/import-provider";

export default function WorkspaceLayout({ children }: { children: ReactNode }) {
  return (
    <ToastProvider>
      <title>Keepboth</title>
      <AddressCheck />
      <WorkspaceProvider>
        <ImportProvider>
          <Shell>{children}</Shell>
        </ImportProvider>
      </WorkspaceProvider>
    </ToastProvider>
  );
}
