import type { ReactNode } from "react";

interface Props {
  icon: ReactNode;
  heading: string;
  text: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

/** Fills a flex container that has nothing else to show. */
export function EmptyState({ icon, heading, text, children }: Props) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-6 py-12 text-center">
      <div className="grid size-11 place-items-center rounded-xl border bg-panel text-muted [&>svg]:size-5">{icon}</div>
      <h1 className="mt-5 font-semibold text-xl tracking-tight">{heading}</h1>
      <p className="mt-2 text-pretty text-muted leading-relaxed">{text}</p>
      {children && <div className="mt-6 flex w-full flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
