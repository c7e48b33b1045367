import { useMemo, useRef, useState } from "react";
import { focusContent } from "@/app/_ui/focus";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import type { WritingProps } from "../_data/use-sessions";
import { pageCompletion } from "../_links/page-completion";
import { useUploads } from "./attachments/use-uploads";
import type { BodyHandle } from "./fields/body-field";
import { Writing } from "./formatting/writing";

/** Carries the choice from one item to the next. */
let previewWasOpen = false;

/** On a narrow screen the preview takes the text's place, which would leave an empty item nowhere to type. */
const opensWithPreview = ({ doc }: EditableCopy) =>
  previewWasOpen && (doc.length > 0 || matchMedia("(min-width: 64rem)").matches);

/** What the text and its preview share with the controls around them. */
export function usePanes({ item, session }: WritingProps) {
  const [previewOpen, setPreviewOpen] = useState(() => opensWithPreview(session));
  const body = useRef<BodyHandle>(null);
  const source = useRef<HTMLDivElement>(null);
  const { uploads, extension } = useUploads({ item, session });
  const writing = useMemo(() => new Writing(uploads), [uploads]);
  const extensions = useMemo(() => [extension, pageCompletion(item), writing.extension], [extension, item, writing]);

  const togglePreview = () => {
    previewWasOpen = !previewOpen;
    setPreviewOpen(previewWasOpen);
  };

  const backToText = () => {
    if (source.current?.offsetParent) body.current?.focus();
    else focusContent();
  };

  const attach = (files: File[]) => {
    uploads.add(files);
    backToText();
  };

  return { body, source, uploads, writing, extensions, previewOpen, togglePreview, backToText, attach };
}
