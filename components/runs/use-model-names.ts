"use client";

import { useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { listModels } from "@/lib/runs/contracts";

/** Every model on offer, as provider:model, the one used last first. A call outside a run needs `providersOnly`. */
export function useModelNames({ providersOnly = false } = {}) {
  const { data } = useOperation(listModels, { project: useProject().slug }, { enabled: useCan("editor") });
  const offers = data?.items.filter(({ isProvider }) => isProvider || !providersOnly) ?? [];
  const listed = offers.flatMap(({ id, models }) => models.map((model) => `${id}:${model}`));
  const last = data?.lastUsed;
  const isOnOffer = last && offers.some(({ id }) => last.startsWith(`${id}:`));
  return {
    names: [...new Set(isOnOffer ? [last, ...listed] : listed)],
    none: data?.items.length === 0,
    /** Why some of them could not be listed. */
    problem:
      offers.find(({ models }) => !models.length)?.problem ??
      (offers.length && !listed.length ? "The provider lists no models." : undefined),
  };
}
