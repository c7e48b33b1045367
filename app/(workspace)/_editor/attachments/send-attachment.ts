import { createClient } from "@/lib/client";
import { linkTo } from "@/lib/editor/attachments/names";
import { storeAttachment } from "@/lib/editor/attachments/store";
import type { Send } from "@/lib/editor/attachments/uploads";
import { fetchWithProgress } from "@/lib/editor/browser/fetch-with-progress";
import { guard } from "../../_data/client";
import type { WritingProps } from "../../_data/use-sessions";

export async function sendAttachment(
  { item, session }: WritingProps,
  ...[upload, signal, onProgress]: Parameters<Send>
) {
  const client = createClient({ resends: 0, fetch: guard.around(fetchWithProgress(onProgress)) });
  // Asked twice, since the page may move while the file is on its way.
  const pagePath = () => session.getState().base.path;
  const path = await storeAttachment(client, upload, { item, path: pagePath() }, signal);
  return linkTo(pagePath(), path);
}
