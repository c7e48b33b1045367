import { Avatar } from "@/app/_ui/avatar";
import type { Person } from "@/lib/client";

export function PersonLabel({ person: { name, email }, canRead }: { person: Person; canRead: boolean }) {
  return (
    <>
      <Avatar name={name} className="size-6 text-[11px]" />
      <span className="min-w-0 flex-1 leading-tight">
        <span className="block truncate">{name}</span>{" "}
        <span className="block truncate text-muted text-xs">{email}</span>
      </span>{" "}
      {!canRead && <span className="shrink-0 text-warning text-xs">No access</span>}
    </>
  );
}
