import { Download, Upload } from "lucide-react";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { useOpenImport } from "./import-provider";

/** The export is a plain link, so the browser streams it to disk and shows its progress. */
export function TransferRows() {
  const openImport = useOpenImport();
  return (
    <>
      {openImport && (
        <button type="button" className={sidebarRowStyle} onClick={openImport}>
          <Upload /> Import
        </button>
      )}
      <a href="/export" download className={sidebarRowStyle}>
        <Download /> Export everything
      </a>
    </>
  );
}
