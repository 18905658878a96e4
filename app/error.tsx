"use client";

import type { ComponentProps } from "react";
import { PageError } from "@/components/shell/page-error";

/** The shell itself failed, so nothing else gives the page a title or a frame. */
export default function RootError(props: ComponentProps<typeof PageError>) {
  return (
    <main className="grid min-h-dvh place-items-center">
      <title>Error · swarmboard</title>
      <h1 className="sr-only">Error</h1>
      <PageError {...props} />
    </main>
  );
}
