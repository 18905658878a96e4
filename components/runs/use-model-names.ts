"use client";

import { useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { listModels } from "@/lib/runs/contracts";

/** Every model on offer, as provider:model, the one used last first. */
export function useModelNames() {
  const { data } = useOperation(listModels, { project: useProject().slug }, { enabled: useCan("editor") });
  const listed = data?.items.flatMap(({ id, models }) => models.map((model) => `${id}:${model}`)) ?? [];
  return {
    names: [...new Set(data?.lastUsed?.includes(":") ? [data.lastUsed, ...listed] : listed)],
    none: data?.items.length === 0,
  };
}
