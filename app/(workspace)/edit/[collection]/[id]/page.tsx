import { notFound } from "next/navigation";
import { isCollection, parsePositiveInteger } from "@/lib/contract/collections";

/** The shell draws the editor from the address, so that switching items needs no page from the server. */
export default async function EditPage({ params }: { params: Promise<{ collection: string; id: string }> }) {
  const { collection, id } = await params;
  return isCollection(collection) && parsePositiveInteger(id) ? null : notFound();
}
