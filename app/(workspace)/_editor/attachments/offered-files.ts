import { isPageName, isZipName } from "@/lib/transfer/file-kinds";

/**
 * Spreadsheets and word processors put a picture of the text beside it, and then the text is what was meant. A file
 * manager adds only the files' names.
 */
export function pastedFiles(clipboard: DataTransfer | null): File[] {
  const files = [...(clipboard?.files ?? [])];
  const lines = (clipboard?.getData("text/plain") ?? "").split(/[\r\n]+/).filter((line) => line.trim() !== "");
  const namesFile = (line: string) => line.startsWith("file://") || files.some(({ name }) => line.endsWith(name));
  return lines.every(namesFile) ? files : [];
}

const fileItems = (transfer: DataTransfer | null) => [...(transfer?.items ?? [])].filter(({ kind }) => kind === "file");

const isImported = ({ name }: File) => isPageName(name) || isZipName(name);

/** None if there is a folder or something to import among them, since the pictures then belong to that. */
export function droppedFiles(transfer: DataTransfer | null): File[] {
  const files = [...(transfer?.files ?? [])];
  const hasFolder = fileItems(transfer).some((item) => item.webkitGetAsEntry()?.isDirectory);
  return hasFolder || files.some(isImported) ? [] : files;
}

/** Before the drop, a browser tells only the types, and none for a folder. */
export function holdsOnlyAttachments(transfer: DataTransfer | null): boolean {
  const items = fileItems(transfer);
  return items.length > 0 && items.every(({ type }) => !/^$|markdown|[/-]zip|^text\/plain/.test(type));
}
