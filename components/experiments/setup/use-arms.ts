"use client";

import { useState } from "react";
import { useModelNames } from "@/components/runs/use-model-names";
import { useLatestVersion } from "@/components/swarms/swarm-choices";
import type { Arm, Plan } from "@/lib/experiments/plan";
import { EXPERIMENT_PRESETS, type PresetName, type Rival } from "@/lib/experiments/presets";

/** The arms follow from a preset until someone adjusts them one by one. */
export function useArms() {
  const { names } = useModelNames();
  const [preset, setPreset] = useState<PresetName>("swarm-vs-single");
  const [swarm, setSwarm] = useState("research");
  const [chosenModel, setModel] = useState<string>();
  const [chosenRival, setRival] = useState<Rival>({});
  const [adjusted, adjust] = useState<Arm[]>();
  const [compare, setCompare] = useState<Plan["compare"]>("baseline");
  const model = chosenModel ?? names[0] ?? "";
  const latest = useLatestVersion(swarm);
  const rival = {
    model: names.find((name) => name !== model) ?? "",
    swarmVersion: latest > 1 ? latest - 1 : undefined,
    ...chosenRival,
  };
  const arms: Arm[] = adjusted ?? EXPERIMENT_PRESETS[preset].arms({ swarm, model }, rival);
  return {
    arms,
    compare,
    setCompare,
    preset,
    setPreset,
    swarm,
    setSwarm,
    model,
    setModel,
    rival,
    setRival,
    latest,
    adjusted,
    adjust,
  };
}
