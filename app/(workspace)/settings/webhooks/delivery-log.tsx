import { Ban, CircleAlert, CircleCheck, Clock } from "lucide-react";
import { useState } from "react";
import useSWR from "swr";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { plural } from "@/app/_ui/plural";
import { Time } from "@/app/_ui/time";
import type { Delivery } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { limits } from "@/lib/contract/limits";
import { isReviewEvent, testEvent, webhookEvents } from "@/lib/contract/webhook-events";
import { client } from "../../_data/client";
import { Row, Rows } from "../parts";

const states = {
  waiting: { label: "Waiting", icon: <Clock /> },
  delivered: { label: "Delivered", icon: <CircleCheck className="text-success" /> },
  failed: { label: "Failed", icon: <CircleAlert className="text-danger" /> },
  cancelled: { label: "Not sent", icon: <Ban /> },
};

const nameOf = ({ event, item }: Delivery) =>
  event === testEvent
    ? "Test"
    : `${webhookEvents[event].label}${isReviewEvent(event) ? ":" : ""} ${item ? `“${item.title}”` : "something private or deleted"}`;

function detailOf({ item, state, attempts, error, next_attempt_at: next }: Delivery) {
  const isLater = next && Date.parse(next) > Date.now();
  const until = isLater ? ` until ${new Date(next).toLocaleTimeString(undefined, { timeStyle: "short" })}` : "";
  return [
    states[state].label + until,
    item && `Version ${item.version}`,
    attempts > 1 && plural(attempts, "attempt"),
    error,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function DeliveryLog({ id, address, onClose }: { id: string; address: string; onClose: () => void }) {
  const { data, error, mutate } = useSWR(
    `/webhooks/${id}/deliveries`,
    () => client.webhooks.deliveries(id, { limit: limits.deliveriesLogged }).page(),
    { refreshInterval: 2000, dedupingInterval: 0 },
  );
  const [isTesting, setTesting] = useState(false);
  const [outcome, setOutcome] = useState<string>();

  async function sendTest() {
    setTesting(true);
    setOutcome("Waiting for the receiver…");
    const said = ({ error }: Delivery) => (error ? `The test failed. ${error}` : "The test arrived.");
    setOutcome(await client.webhooks.test(id).then(said, messageOf));
    setTesting(false);
    await mutate();
  }

  const footer = (
    <>
      <p aria-live="polite" className="min-w-0 flex-1 text-[13px] text-muted">
        {outcome}
      </p>
      <Button variant="primary" disabled={isTesting} onClick={sendTest}>
        Send test
      </Button>
    </>
  );
  return (
    <Dialog wide title="Deliveries" description={`To ${address}, newest first.`} footer={footer} onClose={onClose}>
      {!data && <LoadingOrError error={error} retry={mutate} />}
      {data?.items.length === 0 && <p className="text-muted">Nothing has been sent yet. Try it with a test.</p>}
      {/* It scrolls, so the keyboard must reach it. */}
      <div tabIndex={data?.items.length ? 0 : -1} className="rounded-lg">
        <Rows label="Deliveries">
          {data?.items.map((delivery) => (
            <Row
              key={delivery.id}
              icon={states[delivery.state].icon}
              name={nameOf(delivery)}
              detail={detailOf(delivery)}
            >
              <span className="text-muted text-xs">
                <Time at={delivery.created_at} />
              </span>
            </Row>
          ))}
        </Rows>
      </div>
    </Dialog>
  );
}
