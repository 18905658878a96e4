"use client";

import { useRouter } from "next/navigation";
import { routes } from "@/lib/core/routes";
import type { RunSummary } from "@/lib/runs/schemas";

/** For a form that starts a run: the way to the new run's page. */
export function useOpenRun() {
  const router = useRouter();
  return ({ project, id }: RunSummary) => router.push(routes.run(project, id));
}
