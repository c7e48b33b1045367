import { type ComponentProps, createContext, use } from "react";

/** `offset` is that of the character between the brackets in the source, and `checked` is what the box is to become. */
export type ToggleTask = (offset: number, checked: boolean) => void;

export const ToggleTaskContext = createContext<ToggleTask | undefined>(undefined);

export function TaskBox({ offset, checked = false, ...box }: ComponentProps<"input"> & { offset: number }) {
  const toggle = use(ToggleTaskContext);
  return <input {...box} checked={checked} disabled={!toggle} onChange={() => toggle?.(offset, !checked)} />;
}
