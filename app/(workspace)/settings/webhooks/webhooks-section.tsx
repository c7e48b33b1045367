import { Ellipsis, MessageSquare, Pause, Pencil, Play, Trash2, Webhook as WebhookIcon } from "lucide-react";
import { useState } from "react";
import useSWR from "swr";
import { Button, IconButton } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Menu, MenuItem } from "@/app/_ui/menu";
import type { Webhook } from "@/lib/client";
import { eventGroups, webhookEventNames, webhookEvents } from "@/lib/contract/webhook-events";
import { client } from "../../_data/client";
import { Row, Rows, type Secret, SecretDialog, Section, useChange } from "../parts";
import { DeliveryLog } from "./delivery-log";
import { WebhookDialog } from "./webhook-dialog";

/** Enough to tell two apart, since the rest of a chat's address is its password. */
function shortAddress({ url }: Webhook) {
  const { host, pathname } = new URL(url);
  const path = pathname.replace(/\/(slack)?$/, "");
  return path.length > 16 ? `${host}/…${path.slice(-4)}` : host + path;
}

function detailOf({ active, failures, waiting, events, folder, created_by }: Webhook) {
  const state = !active ? "Paused" : failures > 0 && `Failing${waiting > 0 ? `, with ${waiting} waiting` : ""}`;
  const labels = Object.entries(eventGroups).flatMap(([group, names]) => {
    const chosen = names.filter((name) => events.includes(name));
    return chosen.length === names.length ? group : chosen.map((name) => webhookEvents[name].label);
  });
  const heard = events.length === webhookEventNames.length ? "All events" : labels.join(", ");
  return [state, heard, folder && `In ${folder}`, created_by && `Added by ${created_by}`].filter(Boolean).join(" · ");
}

type Open = { dialog: "new" } | { dialog: "edit" | "log" | "remove"; webhook: Webhook };

export function WebhooksSection() {
  const { data: webhooks, error, mutate } = useSWR("/webhooks", () => client.webhooks.list());
  const change = useChange(mutate);
  const [open, setOpen] = useState<Open>();
  const [secret, setSecret] = useState<Secret>();

  function close() {
    setOpen(undefined);
    void mutate();
  }

  function saved(value?: string) {
    if (value)
      setSecret({
        label: "Signing secret",
        value,
        advice: "A program checks each delivery with it. A chat does not need it.",
      });
    close();
  }

  async function remove(webhook: Webhook) {
    setOpen(undefined);
    await change(client.webhooks.remove(webhook), `Removed the webhook to ${shortAddress(webhook)}.`);
  }

  return (
    <Section heading="Webhooks" text="Tell a chat or a program when something changes. Private items are never sent.">
      <Rows label="Webhooks" error={error}>
        {webhooks?.map((webhook) => (
          <Row
            key={webhook.id}
            icon={webhook.format === "chat" ? <MessageSquare /> : <WebhookIcon />}
            name={shortAddress(webhook)}
            detail={detailOf(webhook)}
          >
            <Button variant="quiet" onClick={() => setOpen({ dialog: "log", webhook })}>
              Log and test
            </Button>
            <Menu
              trigger={
                <IconButton label={`More for ${shortAddress(webhook)}`}>
                  <Ellipsis />
                </IconButton>
              }
            >
              <MenuItem onSelect={() => setOpen({ dialog: "edit", webhook })}>
                <Pencil /> Edit
              </MenuItem>
              <MenuItem onSelect={() => change(client.webhooks.change(webhook, { active: !webhook.active }))}>
                {webhook.active ? <Pause /> : <Play />} {webhook.active ? "Pause" : "Resume"}
              </MenuItem>
              <MenuItem onSelect={() => setOpen({ dialog: "remove", webhook })}>
                <Trash2 /> Remove
              </MenuItem>
            </Menu>
          </Row>
        ))}
      </Rows>
      <Button className="justify-self-start" onClick={() => setOpen({ dialog: "new" })}>
        Add webhook
      </Button>
      {open?.dialog === "new" && <WebhookDialog onSaved={saved} onClose={close} />}
      {open?.dialog === "edit" && <WebhookDialog webhook={open.webhook} onSaved={saved} onClose={close} />}
      {open?.dialog === "log" && (
        <DeliveryLog id={open.webhook.id} address={shortAddress(open.webhook)} onClose={close} />
      )}
      {open?.dialog === "remove" && (
        <Dialog
          title="Remove this webhook?"
          description={`Nothing more is sent to ${shortAddress(open.webhook)}. Its log and its secret go with it.`}
          onClose={close}
          footer={
            <>
              <Button onClick={close}>Cancel</Button>
              <Button variant="danger" onClick={() => remove(open.webhook)}>
                Remove
              </Button>
            </>
          }
        />
      )}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </Section>
  );
}
