"use client";

import { TriangleAlert } from "lucide-react";
import { Button } from "./_ui/button";
import { EmptyState } from "./_ui/empty-state";

export default function ErrorPage() {
  return (
    <main className="flex h-dvh">
      <title>Something went wrong · Keepboth</title>
      <EmptyState
        icon={<TriangleAlert />}
        heading="Something went wrong"
        text="Reload the page to carry on. Drafts kept in this browser come back with it."
      >
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </EmptyState>
    </main>
  );
}
