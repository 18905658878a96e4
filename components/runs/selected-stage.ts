"use client";

import { useState } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import type { RunView, StageView } from "@/lib/runs/view";

/** Null goes back to following the run. */
export const selectStage = (stage: string | null) => setUrlParams({ stage, attempt: null, thread: null });

const needsSomeone = ({ status }: StageView) => status === "waiting" || status === "failed";

/**
 * The stage that needs a person, else one at work, else the last that got anywhere. The one on screen comes
 * first: another gate must not take its place under the Approve button.
 */
const stageInFront = (stages: StageView[], onScreen?: string) =>
  stages.find((stage) => stage.id === onScreen && needsSomeone(stage)) ??
  stages.find(needsSomeone) ??
  stages.find(({ status }) => status === "running") ??
  stages.findLast(({ attempts }) => attempts.length) ??
  stages[0];

export function useSelectedStage({ stages }: RunView, { following = false } = {}) {
  const [id] = useUrlState("stage", "");
  const [onScreen, setOnScreen] = useState<string>();
  const stage = stages.find((one) => !following && one.id === id) ?? stageInFront(stages, onScreen);
  if (stage?.id !== onScreen) setOnScreen(stage?.id);
  function step(by: number) {
    const next = stages[stages.findIndex((one) => one === stage) + by];
    if (next) selectStage(next.id);
  }
  useShortcut("j", "Next stage", () => step(1), { enabled: !following });
  useShortcut("k", "Previous stage", () => step(-1), { enabled: !following });
  return stage;
}
