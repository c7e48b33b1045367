"use client";

import { Upload } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import { onDemand } from "@/app/_ui/on-demand";
import { useToast } from "@/app/_ui/toast";
import type { Dropped } from "@/lib/transfer/browser-files";
import { useWorkspace } from "../_data/workspace-context";
import { useFileDrop } from "./use-file-drop";

const ImportDialog = onDemand(async () => (await import("./import-dialog")).ImportDialog);

const OpenImport = createContext<(() => void) | undefined>(undefined);

/** Opens the import dialog. Missing for a person who may not import. */
export const useOpenImport = () => use(OpenImport);

/** Above the sidebar and the screens, so that an import outlives a closed drawer or a change of page. */
export function ImportProvider({ children }: { children: ReactNode }) {
  const toast = useToast();
  const mayImport = useWorkspace().session.user?.role !== "viewer";
  // Empty when the dialog was opened by its button, and missing while it is closed.
  const [dropped, setDropped] = useState<Dropped[]>();
  const isOver = useFileDrop((files) =>
    mayImport ? setDropped(files) : toast({ text: "Viewers cannot import. Ask an admin for the editor role." }),
  );

  return (
    <OpenImport value={mayImport ? () => setDropped([]) : undefined}>
      {children}
      {dropped && <ImportDialog dropped={dropped} onClose={() => setDropped(undefined)} />}
      {isOver && mayImport && (
        <div role="status" className="pointer-events-none fixed inset-0 z-50 flex bg-canvas/90 p-3">
          <div className="flex flex-1 flex-col items-center justify-center gap-2 rounded-xl border-2 border-accent border-dashed p-6 text-center">
            <Upload className="size-7! text-accent" />
            <p className="font-semibold text-[17px] tracking-tight">Drop to import</p>
            <p className="text-muted">Markdown, pictures, folders or zips</p>
          </div>
        </div>
      )}
    </OpenImport>
  );
}
