import { useOperation } from "@/components/core/hooks";
import { DEFAULT_LIMITS, preferencesOf } from "@/lib/swarms/settings";
import { getProjectConfig } from "@/lib/projects/tasks/contracts";
import { DEPTHS, EXECUTIONS, LIMITS } from "../../words";
import { useDesign } from "../design-context";
import { ContextFilesField } from "./context-files-field";
import { ChoiceField, FieldGroup, FieldRow, NumberField, TextField } from "./fields";
import { ItemLimitField } from "./flow-fields";

const KINDS = {
  research: "Research: tests hypotheses",
  review: "Review: judges a result",
  document: "Document: writes a comparison, a draft or anything else",
};

const KIND_HINTS = {
  research: "Each run is an iteration of the task, and its result (RES.md) gives the verdicts.",
  review: "Each run holds the task's report of work against its spec, and ends in REVIEW.md.",
  document:
    "Each run writes into a folder of its own in the task, and gives no verdicts. ANSWER.md goes beside the framing.",
};

export function SwarmForm() {
  const { project, swarm } = useDesign();
  const config = useOperation(getProjectConfig, { project }).data;
  const preferences = config && preferencesOf(config);
  const limits = { ...DEFAULT_LIMITS, ...preferences?.limits };
  return (
    <>
      <FieldGroup title="What it is for">
        <TextField
          optional
          path={["description"]}
          label="Description"
          placeholder="One line for the list of swarms"
        />
        <TextField
          optional
          multiline
          path={["when"]}
          label="When to use it"
          hint="A coding agent reads this to decide whether to start the swarm."
        />
        <ChoiceField path={["kind"]} label="Kind" options={KINDS} hint={KIND_HINTS[swarm.kind]} />
        <ContextFilesField
          path={["context"]}
          hint="Every stage gets these, beside the task's own documents."
        />
      </FieldGroup>
      <FieldGroup title="How it runs">
        <FieldRow>
          <ChoiceField
            path={["execution"]}
            label="Execution"
            options={{ "": `The project's (${preferences?.execution ?? "auto"})`, ...EXECUTIONS }}
          />
          <ChoiceField
            path={["depth"]}
            label="Depth"
            options={{ "": `The project's (${preferences?.depth ?? "focused"})`, ...DEPTHS }}
          />
        </FieldRow>
      </FieldGroup>
      <FieldGroup title="Limits">
        <FieldRow>
          {LIMITS.map(({ name, label }) => (
            <NumberField key={name} path={["limits", name]} label={label} placeholder={`${limits[name]}`} />
          ))}
          <ItemLimitField />
          <NumberField
            path={["limits", "tokens"]}
            label="Pause a run at this many tokens"
            placeholder="No limit"
          />
          <NumberField
            path={["limits", "cost"]}
            label="Pause a run at this cost (US$)"
            placeholder="No limit"
          />
        </FieldRow>
        <p className="text-xs text-muted">
          Codex on the server, and agents in your own editor, are only asked to keep to the limits of files
          and searches.
        </p>
      </FieldGroup>
    </>
  );
}
