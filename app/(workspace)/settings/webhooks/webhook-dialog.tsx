import type { ComponentProps } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import type { ApiError, Webhook } from "@/lib/client";
import { eventGroups, webhookEventNames, webhookEvents } from "@/lib/contract/webhook-events";
import { client } from "../../_data/client";

const formats = { chat: "A chat: Slack, Mattermost or Discord", json: "A program: signed JSON" };

const legendStyle = "mb-1.5 font-medium text-[13px]";

function Option({ label, ...input }: ComponentProps<"input"> & { label: string }) {
  return (
    <label className="flex min-h-7 touch:min-h-11 cursor-pointer items-center gap-2">
      <input className="size-4 shrink-0 accent-accent" {...input} /> {label}
    </label>
  );
}

function explainStale(error: ApiError): never {
  if (error.problem?.status !== 412) throw error;
  throw new Error("This webhook was changed meanwhile, so nothing was saved. Close this, and edit it again.");
}

interface Props {
  /** Missing for a new one. */
  webhook?: Webhook;
  /** Gets the secret of a new webhook. */
  onSaved: (secret?: string) => void;
  onClose: () => void;
}

export function WebhookDialog({ webhook, onSaved, onClose }: Props) {
  async function save(value: (name: string) => string) {
    const events = webhookEventNames.filter(value);
    if (events.length === 0) throw new Error("Choose at least one event.");
    const format = value("format") as Webhook["format"];
    const settings = { url: value("url"), folder: value("folder").trim(), format, events };
    if (webhook) return client.webhooks.change(webhook, settings).then(() => onSaved(), explainStale);
    onSaved((await client.webhooks.create(settings)).secret);
  }

  return (
    <Dialog
      title={webhook ? "Edit webhook" : "Add webhook"}
      description="It gets titles, paths, names, messages and comments, but not an item’s text."
      onClose={onClose}
    >
      <Form onSubmit={save}>
        <FormField
          label="Address"
          name="url"
          inputMode="url"
          autoComplete="off"
          placeholder="https://"
          hint="For Discord, add /slack to the end."
          defaultValue={webhook?.url}
        />
        <fieldset>
          <legend className={legendStyle}>Receiver</legend>
          {Object.entries(formats).map(([format, label]) => (
            <Option
              key={format}
              type="radio"
              name="format"
              value={format}
              label={label}
              defaultChecked={format === (webhook?.format ?? "chat")}
            />
          ))}
        </fieldset>
        {Object.entries(eventGroups).map(([group, names]) => (
          <fieldset key={group} className="grid grid-cols-2 sm:grid-cols-[6fr_5fr_5fr]">
            <legend className={legendStyle}>{group}</legend>
            {names.map((name) => (
              <Option
                key={name}
                type="checkbox"
                name={name}
                label={webhookEvents[name].label}
                defaultChecked={webhook?.events.includes(name) ?? true}
              />
            ))}
          </fieldset>
        ))}
        <FormField
          label="Folder"
          name="folder"
          required={false}
          autoComplete="off"
          hint="Such as guides/deploying. Leave it empty for the whole workspace."
          defaultValue={webhook?.folder}
        />
        <SubmitButton>{webhook ? "Save webhook" : "Add webhook"}</SubmitButton>
      </Form>
    </Dialog>
  );
}
