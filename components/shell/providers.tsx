"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { Tooltip } from "radix-ui";
import { useState, type CSSProperties, type ReactNode } from "react";
import { Toaster } from "sonner";

const TOAST_COLOURS = {
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-fg)",
  "--normal-border": "var(--color-line-strong)",
  fontFamily: "inherit",
} as CSSProperties;

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }) {
  const [queries] = useState(
    () =>
      new QueryClient({
        // The server is often on this machine, so being offline says nothing about reaching it.
        defaultOptions: {
          queries: { staleTime: 5_000, networkMode: "always" },
          mutations: { networkMode: "always" },
        },
      }),
  );
  return (
    <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
      <QueryClientProvider client={queries}>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
        <Toaster
          className="print:hidden"
          style={TOAST_COLOURS}
          toastOptions={{ classNames: { description: "text-muted!" } }}
        />
      </QueryClientProvider>
    </ThemeProvider>
  );
}
