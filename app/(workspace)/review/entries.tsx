import { AtSign, Check, Eye, Reply, X } from "lucide-react";
import { Button, IconButton } from "@/app/_ui/button";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { InboxEntry, MarkRequest } from "@/lib/contract/inbox";
import { client } from "../_data/client";
import { concernsInbox, refreshBadge, useInboxBadge } from "../_data/use-inbox-badge";
import { usePages } from "../_data/use-pages";
import { List, Row } from "./list";

const looks = {
  mention: { icon: <AtSign />, deed: "mentioned you in" },
  reply: { icon: <Reply />, deed: "replied in" },
  "review-request": { icon: <Eye />, deed: "asked you to review" },
  accepted: { icon: <Check />, deed: "accepted your suggestion for" },
  "partly-accepted": { icon: <Check />, deed: "accepted part of your suggestion for" },
  rejected: { icon: <X />, deed: "rejected your suggestion for" },
};

const lookOf = ({ kind, decision }: InboxEntry) => looks[kind === "decision" ? (decision ?? "accepted") : kind];

export function Entries({ unread }: { unread: boolean }) {
  const toast = useToast();
  const pages = usePages(`/inbox?${unread}`, (cursor) => client.inbox.list({ unread, cursor }).page(), concernsInbox);
  const newest = pages.entries?.[0];
  const hasUnread = useInboxBadge() > 0;

  async function mark(request: MarkRequest) {
    await client.inbox.mark(request).catch((error) => toast({ text: `That was not marked. ${messageOf(error)}` }));
    await Promise.all([pages.refresh(), refreshBadge()]);
  }

  const empty = unread
    ? "You have read everything."
    : "Mentions, replies, requests for your review and decisions on your suggestions arrive here.";
  return (
    <>
      {newest && (
        <Button
          className="sm:ml-auto"
          disabled={!hasUnread}
          // Up to the newest that is shown, so that one which is just arriving stays unread.
          onClick={() => mark({ read: true, up_to: newest.id })}
        >
          Mark all as read
        </Button>
      )}
      <List label="Inbox" pages={pages} empty={empty}>
        {pages.entries?.map((entry) => {
          const toggle = () => mark({ read: !entry.read, ids: [entry.id] });
          return (
            <Row
              key={entry.id}
              about={entry}
              {...lookOf(entry)}
              isUnread={!entry.read}
              onOpen={entry.read ? undefined : toggle}
            >
              <IconButton label={entry.read ? "Mark as unread" : "Mark as read"} onClick={toggle}>
                <span className={`size-2.5 rounded-full ${entry.read ? "border border-edge" : "bg-accent"}`} />
              </IconButton>
            </Row>
          );
        })}
      </List>
    </>
  );
}
