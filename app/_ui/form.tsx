"use client";

import { type ComponentProps, createContext, type ReactNode, use, useState } from "react";
import type { ApiError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { Button } from "./button";
import { Field } from "./field";
import { Notice } from "./notice";

const FormState = createContext<{ busy: boolean; errors: Map<string, string> }>({ busy: false, errors: new Map() });

interface Props {
  /** `value` reads a control by its name. What this throws is shown, beside the field if it names one. */
  onSubmit: (value: (name: string) => string) => Promise<unknown>;
  /** Empties the fields after a success. */
  resets?: boolean;
  className?: string;
  children: ReactNode;
}

export function Form({ onSubmit, resets, className = "grid gap-4", children }: Props) {
  const [busy, setBusy] = useState(false);
  const [errors, setErrors] = useState(new Map<string, string>());
  const [failure, setFailure] = useState<string>();

  async function submit(form: HTMLFormElement) {
    const data = new FormData(form);
    setBusy(true);
    setErrors(new Map());
    setFailure(undefined);
    try {
      await onSubmit((name) => String(data.get(name) ?? ""));
      if (resets) form.reset();
    } catch (error) {
      const named = (error as Partial<ApiError>).problem?.errors?.filter(({ field }) => data.has(field)) ?? [];
      setErrors(new Map(named.map(({ field, message }) => [field, `This ${message}.`])));
      if (named[0]) (form.elements.namedItem(named[0].field) as HTMLElement).focus();
      else setFailure(messageOf(error));
    } finally {
      setBusy(false);
    }
  }

  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void submit(event.currentTarget);
      }}
    >
      <FormState value={{ busy, errors }}>{children}</FormState>
      {failure && (
        <Notice tone="danger" className="w-full">
          {failure}
        </Notice>
      )}
    </form>
  );
}

/** A required field, named as in the API so that it shows the server's objection to it. */
export function FormField(props: ComponentProps<typeof Field> & { name: string }) {
  return <Field required error={use(FormState).errors.get(props.name)} {...props} />;
}

export function SubmitButton({ className = "", ...props }: ComponentProps<typeof Button>) {
  const { busy } = use(FormState);
  const style = `h-9.5 aria-busy:cursor-progress ${className}`;
  return <Button type="submit" variant="primary" aria-busy={busy} className={style} {...props} />;
}
