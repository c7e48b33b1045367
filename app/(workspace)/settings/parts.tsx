import { type ReactNode, useId } from "react";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";

export const roleNames = { admin: "Admin", editor: "Editor", viewer: "Viewer" };

export const inlineFormStyle =
  "flex flex-wrap items-start gap-2 [&_label]:leading-5 sm:[&>:is(button,span)]:mt-6.5 max-sm:*:first:basis-full";

export const dayOf = (time: string) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

export function Section({ heading, text, children }: { heading: string; text?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="mt-10 grid grid-cols-1 gap-4">
      <div>
        <h2 id={id} className="font-semibold text-base">
          {heading}
        </h2>
        {text && <p className="mt-1 text-muted leading-relaxed">{text}</p>}
      </div>
      {children}
    </section>
  );
}

export function Rows({ label, error, children }: { label: string; error?: unknown; children: ReactNode }) {
  return (
    <>
      {!!error && <Notice tone="warning">{`${label} did not load. ${messageOf(error)}`}</Notice>}
      <ul aria-label={label} className="divide-y rounded-lg border empty:hidden">
        {children}
      </ul>
    </>
  );
}

export function Row(props: { icon: ReactNode; name: string; detail: string; children?: ReactNode }) {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3.5 py-2.5">
      <span className="grid w-7 place-items-center text-muted">{props.icon}</span>
      <div className="wrap-anywhere min-w-0 flex-1 basis-36">
        <p className="font-medium">{props.name}</p>
        <p className="text-muted text-xs">{props.detail}</p>
      </div>
      <div className="ml-auto flex flex-wrap items-center justify-end gap-1">{props.children}</div>
    </li>
  );
}

export interface Secret {
  label: string;
  value: string;
  advice: string;
}

/** The server keeps only a hash, so a stray click must not close this. */
export function SecretDialog({ secret: { label, value, advice }, onClose }: { secret: Secret; onClose: () => void }) {
  const footer = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  const description = `${advice} Copy it now: it is not shown again.`;
  return (
    <Dialog interrupts title={label} description={description} footer={footer} onClose={onClose}>
      <CopyField label={label} value={value} />
    </Dialog>
  );
}

/** Returns a function that runs a change, says how it went, and reads the list again either way. */
export function useChange(reload: () => Promise<unknown>) {
  const toast = useToast();
  return async (change: Promise<unknown>, done?: string) => {
    const text = await change.then(() => done, messageOf);
    if (text) toast({ text });
    await reload();
  };
}
