import { useState } from "react";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import { type Collection, nounOf } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import { client } from "../_data/client";
import { rememberWrite } from "../_data/item-cache";
import { openItem } from "./address";

export const newItemTitle = "Untitled";

export function useCreateItem() {
  const toast = useToast();
  const [creating, setCreating] = useState(false);
  async function create(collection: Collection, visibility?: Visibility, folder?: string) {
    setCreating(true);
    try {
      const item = await client[collection].create({ title: newItemTitle, visibility, folder });
      rememberWrite(collection, item);
      openItem({ collection, id: item.id }, "edit");
    } catch (error) {
      toast({ text: `The ${nounOf(collection)} was not created. ${messageOf(error)}` });
    } finally {
      setCreating(false);
    }
  }
  return { create, creating };
}
