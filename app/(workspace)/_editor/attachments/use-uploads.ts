import { useEffect, useMemo } from "react";
import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import { Uploads } from "@/lib/editor/attachments/uploads";
import type { EditorProps } from "../../_data/use-sessions";
import { attachingTo } from "./extension";

/** An editor's uploads, and the extension that feeds them. They end with the editor, which has their places. */
export function useUploads({ item: { collection, id }, session }: EditorProps) {
  const toast = useToast();
  const attaching = useMemo(() => {
    const uploads = new Uploads(async (...upload) =>
      (await import("./send-attachment")).sendAttachment({ item: { collection, id }, session }, ...upload),
    );
    return { uploads, extension: attachingTo(uploads) };
  }, [collection, id, session]);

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
