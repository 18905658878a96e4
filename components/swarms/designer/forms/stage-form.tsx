import { Library } from "lucide-react";
import { useState } from "react";
import { useModelNames } from "@/components/runs/use-model-names";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/toggles";
import { setSections } from "@/lib/swarms/design/flow";
import { setInput } from "@/lib/swarms/design/reshape";
import { defaultFile, stageTitle } from "@/lib/swarms/stages";
import { GATES } from "../../words";
import { useDesign } from "../design-context";
import { MindsetLibrary } from "../mindset-library";
import { ContextFilesField } from "./context-files-field";
import { CheckGroup, ChoiceField, FieldGroup, FieldRow, LinesField, TextField } from "./fields";
import { FlowFields } from "./flow-fields";
import { NamesField } from "./names-field";
import { StageNameField } from "./stage-name-field";
import { ToolsField } from "./tools-field";
import { kindOf } from "@/lib/swarms/kinds";

const GATE_HINTS = {
  human: "Before the next stage starts.",
  checked: "Such as a missing section, or an open comment.",
  auto: "It still waits if the run cannot go on by itself.",
};

export function StageForm() {
  const { swarm, stages, stage, index, set, change } = useDesign();
  const [browsing, setBrowsing] = useState(false);
  const models = useModelNames().names;
  const at = (...path: string[]) => ["stages", index, ...path];
  return (
    <>
      <FieldGroup
        title="Mindset"
        aside={
          <Button
            size="sm"
            variant="ghost"
            icon={Library}
            className="-my-1.5"
            onClick={() => setBrowsing(true)}
          >
            Choose from the library
          </Button>
        }
      >
        <FieldRow>
          <StageNameField />
          <TextField path={at("mindset", "name")} label="Role" placeholder="Critic" />
        </FieldRow>
        <TextField
          multiline
          path={at("mindset", "text")}
          label="Directive"
          placeholder="You look for the way in which each option fails…"
          hint="How this role thinks, whatever the task. Address the agent as “you”."
        />
        <TextField
          optional
          path={at("mindset", "test")}
          label="Test"
          placeholder="What would prove me wrong?"
          hint="The question that it puts to itself before it finishes."
        />
      </FieldGroup>

      <FieldGroup title="Its job">
        <TextField
          multiline
          path={at("instructions")}
          label="Instructions"
          placeholder="Go through the options and…"
          hint="What this stage does, and what it leaves to others."
        />
        <NamesField
          apply={setSections}
          path={at("sections")}
          label="Required sections"
          placeholder="Findings"
          hint="Headings that its file must have. A reply without one is sent back once."
        />
        <LinesField
          path={at("checklist")}
          label="Checklist"
          placeholder="Every finding names its source"
          hint="In a deep run, the stage loops until these are met."
        />
      </FieldGroup>

      <FlowFields />

      <FieldGroup title="What it gets">
        {stages.length > 1 && (
          <CheckGroup
            label="Inputs"
            hint="It waits for these stages and gets their files, never their conversations."
          >
            {stages
              .filter((other) => other !== stage)
              .map(({ id }) => (
                <Checkbox
                  key={id}
                  label={stageTitle(id)}
                  checked={stage.inputs.includes(id)}
                  onChange={(connected) => change(setInput(swarm, stage.id, id, connected))}
                />
              ))}
          </CheckGroup>
        )}
        <ContextFilesField
          path={at("context")}
          hint="For this stage alone, beside those of the whole swarm."
        />
        <ToolsField />
      </FieldGroup>

      <FieldGroup title="How it runs">
        <FieldRow>
          <ChoiceField
            path={at("agent")}
            label="Agent"
            options={{ fresh: "A fresh agent", coordinator: "The coordinator" }}
            hint={
              stage.agent === "fresh"
                ? "Starts with an empty conversation."
                : "Shares one conversation with its other stages."
            }
          />
          <ChoiceField path={at("gate")} label="Gate" options={GATES} hint={GATE_HINTS[stage.gate]} />
          <TextField
            optional
            path={at("model")}
            label="Model"
            suggestions={models}
            placeholder="The run's model"
            hint="As provider:model."
          />
          <TextField
            optional
            path={at("writes")}
            label="File it writes"
            placeholder={defaultFile(stage, index)}
            hint={`The result is read from ${kindOf(swarm).result.file}.`}
          />
        </FieldRow>
      </FieldGroup>

      {browsing && (
        <MindsetLibrary
          title="Mindset library"
          description="The presets' Mindsets, and every one that is saved in a swarm of your projects."
          onClose={() => setBrowsing(false)}
          onPick={({ mindset }) => {
            set(at("mindset"), mindset);
            setBrowsing(false);
          }}
        />
      )}
    </>
  );
}
