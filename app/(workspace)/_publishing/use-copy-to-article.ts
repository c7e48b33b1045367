import { useRef } from "react";
import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { ItemRef } from "@/lib/contract/collections";
import { client } from "../_data/client";
import { rememberWrite } from "../_data/item-cache";
import { openItem } from "../_items/address";

/** Only articles are published, so this is how a document gets there. */
export function useCopyToArticle(item: ItemRef) {
  const toast = useToast();
  const busy = useRef(false);
  return async () => {
    if (busy.current) return;
    busy.current = true;
    try {
      const { copyToArticle } = await import("@/lib/editor/copy-to-article");
      const { article, uncopied } = await copyToArticle(client, item.id);
      rememberWrite("articles", article);
      openItem({ collection: "articles", id: article.id }, "edit");
      const lack =
        uncopied > 0
          ? ` ${plural(uncopied, "file")} could not be copied: attach ${uncopied === 1 ? "it" : "them"} again.`
          : "";
      toast({ text: `This article is a copy, at ${article.path}. It is not published yet.${lack}` });
    } catch (error) {
      toast({ text: `Could not copy it. ${messageOf(error)}` });
    } finally {
      busy.current = false;
    }
  };
}
