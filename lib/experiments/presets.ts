import { ORIGINAL, type Arm } from "./plan";

type Base = Omit<Arm, "label" | "execution" | "placement">;

/** The settings in which the second arm differs from the first. */
export type Rival = Partial<Pick<Arm, "model" | "swarmVersion">>;

interface Preset {
  title: string;
  question: string;
  /** The last arm is the baseline. */
  arms(base: Base, rival: Rival): Arm[];
}

const versionLabel = (version?: number) =>
  version === ORIGINAL ? "original preset" : version ? `version ${version}` : "latest version";

export const EXPERIMENT_PRESETS = {
  "swarm-vs-single": {
    title: "Swarm against single",
    question: "Do fresh agents beat one agent that switches Mindsets?",
    arms: (base) => [
      { ...base, label: "multi", execution: "multi" },
      { ...base, label: "single", execution: "single" },
    ],
  },
  "context-placement": {
    title: "Context × Mindset placement",
    question: "Is it the fresh context that matters, or the system prompt?",
    arms: (base) => [
      { ...base, label: "fresh, system", execution: "multi", placement: "system" },
      { ...base, label: "fresh, message", execution: "multi", placement: "message" },
      { ...base, label: "continued, system", execution: "single", placement: "system" },
      { ...base, label: "continued, message", execution: "single", placement: "message" },
    ],
  },
  versions: {
    title: "Version against version",
    question: "Did a change to the swarm make it better?",
    arms: (base, { swarmVersion }) => [
      { ...base, label: versionLabel(base.swarmVersion), execution: "multi" },
      {
        ...base,
        label: versionLabel(swarmVersion),
        execution: "multi",
        swarmVersion,
        swarmSource: undefined,
      },
    ],
  },
  models: {
    title: "Model against model",
    question: "Does another model do as well?",
    arms: (base, { model = base.model }) => [
      { ...base, label: base.model, execution: "multi" },
      { ...base, label: model, execution: "multi", model },
    ],
  },
  self: {
    title: "An arm against itself",
    question: "A check of the set-up: it should be inconclusive.",
    arms: (base) => [
      { ...base, label: "original", execution: "multi" },
      { ...base, label: "copy", execution: "multi" },
    ],
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof EXPERIMENT_PRESETS;

export const PRESET_NAMES = Object.keys(EXPERIMENT_PRESETS) as PresetName[];
