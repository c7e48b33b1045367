import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const icons = {
  info: <Info className="text-accent" />,
  warning: <TriangleAlert className="text-warning" />,
  danger: <CircleAlert className="text-danger" />,
};

interface Props {
  tone?: keyof typeof icons;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A message that stays for as long as it is true. */
export function Notice({ tone = "info", actions, className = "", children }: Props) {
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={`flex flex-wrap items-center justify-end gap-x-4 gap-y-2 rounded-lg border bg-raised px-3.5 py-2.5 ${className}`}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5 [&>svg]:mt-0.5">
        {icons[tone]}
        <div className="wrap-break-word min-w-0">{children}</div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}
