import { useRef } from "react";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { ItemRef } from "@/lib/contract/collections";
import { folderOf } from "@/lib/paths/parts";
import { client } from "../_data/client";
import { rememberWrite } from "../_data/item-cache";
import { openItem } from "../_items/address";

/** The copy goes into the document's folder, so that its relative links and pictures still lead somewhere. */
async function copyToArticle(id: number) {
  // Read afresh: the document may have been made private since it was opened.
  const [{ title, body, path }, { visibility }, links, { respell }] = await Promise.all([
    client.documents.get(id),
    client.documents.sharing(id),
    client.documents.links(id),
    import("@/lib/links/respell"),
  ]);
  // A link that a move has outdated works only in the text that had it then.
  return client.articles.create({ title, body: respell({ body, links }), folder: folderOf(path), visibility });
}

/** Only articles are published, so this is how a document gets there. */
export function useCopyToArticle(item: ItemRef) {
  const toast = useToast();
  const busy = useRef(false);
  return async () => {
    if (busy.current) return;
    busy.current = true;
    try {
      const article = await copyToArticle(item.id);
      rememberWrite("articles", article);
      openItem({ collection: "articles", id: article.id }, "edit");
      toast({ text: `This article is a copy, at ${article.path}. It is not published yet.` });
    } catch (error) {
      toast({ text: `Could not copy it. ${messageOf(error)}` });
    } finally {
      busy.current = false;
    }
  };
}
