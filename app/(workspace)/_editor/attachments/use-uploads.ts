import { useEffect, useMemo, useRef } from "react";
import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import { type Send, Uploads } from "@/lib/editor/attachments/uploads";
import { useAccess } from "../../_data/use-access";
import type { WritingProps } from "../../_data/use-sessions";
import { attachingTo } from "./extension";

const cannotUpload =
  "Only those who may edit this page can attach pictures and files. Link to its address, or ask an editor to add it.";

/** An editor's uploads, and the extension that feeds them. They end with the editor, which has their places. */
export function useUploads({ item: { collection, id }, session }: WritingProps) {
  const toast = useToast();
  const mayUpload = useRef(false);
  mayUpload.current = useAccess({ collection, id }).can.edit;
  const attaching = useMemo(() => {
    const send: Send = async (...upload) =>
      (await import("./send-attachment")).sendAttachment({ item: { collection, id }, session }, ...upload);
    const uploads = new Uploads(send, () => {
      if (!mayUpload.current) toast({ text: cannotUpload });
      return mayUpload.current;
    });
    return { uploads, extension: attachingTo(uploads) };
  }, [collection, id, session, toast]);

  useEffect(() => {
    const { uploads } = attaching;
    const askFirst = (event: Event) => uploads.list().some(({ failure }) => !failure) && event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => {
      removeEventListener("beforeunload", askFirst);
      const [first, ...others] = uploads.abandon();
      const more = others.length > 0 ? ` and ${plural(others.length, "other file")}` : "";
      if (first) toast({ text: `You left before “${first.file.name}”${more} could be attached.` });
    };
  }, [attaching, toast]);
  return attaching;
}
