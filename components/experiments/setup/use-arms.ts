import { useModelNames } from "@/components/runs/use-model-names";
import { useLatestVersion } from "@/components/swarms/swarm-choices";
import { ORIGINAL, type Arm } from "@/lib/experiments/plan";
import { EXPERIMENT_PRESETS } from "@/lib/experiments/presets";
import { findPreset } from "@/lib/swarms/presets";
import type { Form } from "./use-form";

/** The versions of a swarm that an arm can name, newest first. A preset that was edited has its original last. */
export function useVersions(swarm: string): number[] {
  const latest = useLatestVersion(swarm);
  const saved = Array.from({ length: latest }, (_, index) => latest - index);
  return latest && findPreset(swarm) ? [...saved, ORIGINAL] : saved;
}

/** The arms follow from a preset until someone adjusts them one by one. */
export function useArms({ fields }: Form) {
  const { preset, swarm, adjusted } = fields;
  const { names } = useModelNames();
  const model = fields.model ?? names[0] ?? "";
  const [, previous] = useVersions(swarm);
  const rival = {
    model: names.find((name) => name !== model) ?? "",
    swarmVersion: previous,
    ...fields.rival,
  };
  const arms: Arm[] = adjusted ?? EXPERIMENT_PRESETS[preset].arms({ swarm, model }, rival);
  return { arms, model, rival };
}
