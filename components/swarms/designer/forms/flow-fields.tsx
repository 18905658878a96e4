import { Choice } from "@/components/ui/choice";
import { conditionInWords } from "@/lib/swarms/design/describe-rewiring";
import { setOutcomes, setRepeat } from "@/lib/swarms/design/flow";
import type { Condition, Each } from "@/lib/swarms/schema";
import { DEFAULT_ITEM_LIMIT } from "@/lib/swarms/settings";
import { listOf, stageTitle } from "@/lib/swarms/stages";
import { unique } from "@/lib/swarms/values";
import { useDesign } from "../design-context";
import { FieldGroup, FieldRow, NumberField, TextField } from "./fields";
import { LoopFields } from "./loop-fields";
import { NamesField } from "./names-field";

export const ITEM_LIMIT_LABEL = "Items a stage starts without asking";

export const ItemLimitField = ({ hint }: { hint?: string }) => (
  <NumberField
    path={["limits", "items"]}
    label={ITEM_LIMIT_LABEL}
    placeholder={`${DEFAULT_ITEM_LIMIT}`}
    hint={hint}
  />
);

/** How the selected stage fans out, branches and loops. */
export function FlowFields() {
  const { swarm, stage, index, change } = useDesign();
  return (
    <FieldGroup title="Items, branches and loops">
      <ItemsFields />
      <ConditionField />
      {stage.each && !stage.outcomes && !stage.repeat ? (
        <p className="text-xs text-faint">
          To loop or branch after the items, give outcomes to a later stage.
        </p>
      ) : (
        <>
          <NamesField
            path={["stages", index, "outcomes"]}
            label="Outcomes"
            placeholder="None"
            hint="Two or more, such as APPROVE and REVISE. Its reply ends with one, which a loop or a later stage can act on."
            capitals
            apply={setOutcomes}
          />
          <LoopFields
            optional
            repeat={stage.repeat}
            onChange={(repeat) => change(setRepeat(swarm, stage.id, repeat))}
          />
        </>
      )}
    </FieldGroup>
  );
}

/** No stage's id has a space, so these choices cannot be taken for `hypotheses` or `items`. */
const listChoice = (id: string) => `list ${id}`;

function ItemsFields() {
  const { stages, stage, index, set } = useDesign();
  const list = listOf(stage);
  const sectionsOf = (id: string) => stages.find((other) => other.id === id)?.sections ?? [];
  const listers = unique([...stages.slice(0, index).map(({ id }) => id), ...(list ? [list.stage] : [])]);

  function choose(choice: string) {
    const lister = listers.find((id) => listChoice(id) === choice);
    const each = lister ? { stage: lister, section: sectionsOf(lister)[0] ?? "" } : (choice as Each);
    set(["stages", index, "each"], each || undefined);
  }

  return (
    <>
      <Choice<string>
        label="How many agents"
        value={list ? listChoice(list.stage) : ((stage.each as string | undefined) ?? "")}
        onChange={choose}
        options={{
          "": "One for the whole stage",
          ...Object.fromEntries(
            listers.map((id) => [listChoice(id), `One for each item that ${stageTitle(id)} lists`]),
          ),
          hypotheses: "One for each hypothesis in focus",
          sources: "One for each of the task’s sources",
          items: "One for each item typed when the run starts",
        }}
        hint={
          stage.each &&
          "They work at once, and none sees another. Their replies are joined into the stage's file."
        }
      />
      {stage.each && (
        <FieldRow>
          {list && (
            <TextField
              path={["stages", index, "each", "section"]}
              label="Section with the list"
              suggestions={sectionsOf(list.stage)}
              placeholder="Options"
              hint="Each list entry or table row under this heading is an item."
            />
          )}
          <ItemLimitField hint="The same for every stage of the swarm." />
        </FieldRow>
      )}
    </>
  );
}

function ConditionField() {
  const { stages, stage, index, set } = useDesign();
  const offered = stages
    .slice(0, index)
    .flatMap(({ id, outcomes = [] }) => outcomes.map((outcome): Condition => ({ stage: id, outcome })));
  const keyOf = (condition?: Condition) => (condition ? `${condition.stage} ${condition.outcome}` : "");
  const conditions = new Map([...offered, ...(stage.if ? [stage.if] : [])].map((one) => [keyOf(one), one]));
  return (
    <Choice<string>
      label="Condition"
      value={keyOf(stage.if)}
      onChange={(key) => set(["stages", index, "if"], conditions.get(key))}
      options={[
        ["", "None"],
        ...[...conditions].map(([key, one]) => [key, `Runs only if ${conditionInWords(one)}`] as const),
      ]}
      hint={
        conditions.size
          ? "A stage whose condition fails is skipped, and so is one that reads only skipped stages."
          : "To branch, first give outcomes to an earlier stage."
      }
    />
  );
}
