import { join } from "node:path";

/** Holds real files from disk over `target`, as a file manager does, and returns the function that drops them. */
export async function dragOver(target, { folder }, ...names) {
  const { x, y } = await target.boundingBox();
  const browser = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files: names.map((name) => join(folder, name)), dragOperationsMask: 1 };
  const send = (type) => browser.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
  await send("dragEnter");
  await send("dragOver");
  return () => send("drop");
}

export const drop = async (target, workspace, ...names) => (await dragOver(target, workspace, ...names))();
