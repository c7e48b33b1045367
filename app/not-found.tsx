import { FileQuestion } from "lucide-react";
import { buttonStyle } from "./_ui/button";
import { EmptyState } from "./_ui/empty-state";

export default function NotFound() {
  return (
    <main className="flex h-dvh">
      <title>Page not found · Keepboth</title>
      <EmptyState icon={<FileQuestion />} heading="Page not found" text="Nothing is at this address. Check the link.">
        <a href="/" className={buttonStyle("primary")}>
          Go to the workspace
        </a>
      </EmptyState>
    </main>
  );
}
