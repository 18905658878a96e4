import { SwarmChoice } from "@/components/swarms/swarm-choices";
import { Button } from "@/components/ui/button";
import { Choice, ChoiceCards } from "@/components/ui/choice";
import { Section } from "@/components/ui/page";
import { EXPERIMENT_PRESETS, PRESET_NAMES } from "@/lib/experiments/presets";
import { ArmsEditor } from "./arms-editor";
import { ModelChoice } from "./model-choice";
import { useArms } from "./use-arms";
import type { Form } from "./use-form";
import { ArmVersionChoice } from "./version-choice";

const COMPARISONS = { baseline: "Each arm with the baseline", all: "Every two arms" };

export function ArmsSection({ form }: { form: Form }) {
  const {
    fields: { preset, swarm, adjusted, compare },
    set,
  } = form;
  const { arms, model, rival } = useArms(form);
  return (
    <Section title="What to compare">
      <ChoiceCards
        label="Preset"
        value={adjusted ? null : preset}
        onChange={(preset) => set({ preset, adjusted: undefined })}
        options={PRESET_NAMES.map((value) => ({
          value,
          title: EXPERIMENT_PRESETS[value].title,
          detail: EXPERIMENT_PRESETS[value].question,
        }))}
        className="*:first:col-span-full sm:grid-cols-2"
      />
      {adjusted ? (
        <>
          <ArmsEditor arms={arms} onChange={(adjusted) => set({ adjusted })} />
          {arms.length > 2 && (
            <Choice
              label="Contrasts"
              hint="More contrasts take more trials to tell apart."
              options={COMPARISONS}
              value={compare}
              onChange={(compare) => set({ compare })}
            />
          )}
        </>
      ) : (
        <>
          <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
            <SwarmChoice value={swarm} onChange={(swarm) => set({ swarm, rival: {} })} />
            <ModelChoice label="Model" value={model} onChange={(model) => set({ model })} />
            {preset === "models" && (
              <ModelChoice
                label="Against"
                value={rival.model}
                onChange={(model) => set({ rival: { model } })}
              />
            )}
            {preset === "versions" && (
              <ArmVersionChoice
                earlier
                label="The latest against"
                swarm={swarm}
                value={rival.swarmVersion}
                onChange={(swarmVersion) => set({ rival: { swarmVersion } })}
              />
            )}
          </div>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <p className="wrap-anywhere text-muted">Arms: {arms.map(({ label }) => label).join(" · ")}</p>
            <Button size="sm" onClick={() => set({ adjusted: arms })}>
              Adjust each arm
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}
