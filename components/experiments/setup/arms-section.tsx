"use client";

import { SwarmChoice, VersionChoice } from "@/components/swarms/swarm-choices";
import { Button } from "@/components/ui/button";
import { Choice, ChoiceCards } from "@/components/ui/choice";
import { Section } from "@/components/ui/page";
import { EXPERIMENT_PRESETS, PRESET_NAMES } from "@/lib/experiments/presets";
import { ArmsEditor } from "./arms-editor";
import { ModelChoice } from "./model-choice";
import type { useArms } from "./use-arms";

const COMPARISONS = { baseline: "Each arm with the baseline", all: "Every two arms" };

export function ArmsSection({ state }: { state: ReturnType<typeof useArms> }) {
  const { arms, preset, swarm, rival, adjusted, adjust, setRival } = state;
  return (
    <Section title="What to compare">
      <ChoiceCards
        label="Preset"
        value={adjusted ? null : preset}
        onChange={(next) => {
          state.setPreset(next);
          adjust(undefined);
        }}
        options={PRESET_NAMES.map((value) => ({
          value,
          title: EXPERIMENT_PRESETS[value].title,
          detail: EXPERIMENT_PRESETS[value].question,
        }))}
        className="*:first:col-span-full sm:grid-cols-2"
      />
      {adjusted ? (
        <>
          <ArmsEditor arms={arms} onChange={adjust} />
          {arms.length > 2 && (
            <Choice
              label="Contrasts"
              hint="More contrasts take more trials to tell apart."
              options={COMPARISONS}
              value={state.compare}
              onChange={state.setCompare}
            />
          )}
        </>
      ) : (
        <>
          <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
            <SwarmChoice
              value={swarm}
              onChange={(next) => {
                state.setSwarm(next);
                setRival({});
              }}
            />
            <ModelChoice label="Model" value={state.model} onChange={state.setModel} />
            {preset === "models" && (
              <ModelChoice label="Against" value={rival.model} onChange={(model) => setRival({ model })} />
            )}
            {preset === "versions" && (
              <VersionChoice
                label="The latest against"
                hint={state.latest < 2 && "This swarm has no earlier version."}
                latest={state.latest}
                none={state.latest ? "The latest" : "The preset"}
                value={rival.swarmVersion}
                onChange={(swarmVersion) => setRival({ swarmVersion })}
              />
            )}
          </div>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <p className="wrap-anywhere text-muted">Arms: {arms.map(({ label }) => label).join(" · ")}</p>
            <Button size="sm" onClick={() => adjust(arms)}>
              Adjust each arm
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}
