import { FileDiff } from "lucide-react";
import { client } from "../_data/client";
import { concernsInbox } from "../_data/use-inbox-badge";
import { usePages } from "../_data/use-pages";
import { List, Row } from "./list";

export function OpenSuggestions() {
  const pages = usePages("/suggestions", (cursor) => client.openSuggestions({ cursor }).page(), concernsInbox);
  return (
    <List label="Open suggestions" pages={pages} empty="No suggestion is waiting, on any page that you can read.">
      {pages.entries?.map((open) => (
        <Row
          key={`${open.item.collection}/${open.item.id}/${open.id}`}
          about={{ ...open, comment: null, suggestion: open.id, text: open.message }}
          icon={<FileDiff />}
          deed="suggested a change to"
        />
      ))}
    </List>
  );
}
