import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SinglePresses } from "./_ui/single-presses";
import "./globals.css";

// Each response has its own script nonce, so no page can be built ahead.
export const dynamic = "force-dynamic";

// No title here: Next.js would put it back after each navigation, over the one that the screen has set.
export const metadata: Metadata = { icons: "/icon.svg" };

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body className="bg-canvas text-ink text-sm antialiased">
        <SinglePresses />
        {children}
      </body>
    </html>
  );
}
