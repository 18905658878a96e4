import { useState } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { renameStage } from "@/lib/swarms/design/reshape";
import { stageId, type Swarm } from "@/lib/swarms/schema";
import { stageTitle } from "@/lib/swarms/stages";
import { asName } from "../../words";
import { useDesign } from "../design-context";

interface Renaming {
  typed: string;
  fault?: string;
  /** The swarm and the stage's id before the first keystroke. */
  from: { swarm: Swarm; id: string };
  /** The swarm after the latest keystroke. Any other change to the swarm ends the renaming. */
  result: Swarm;
}

/** Each keystroke renames the original stage afresh, so an invalid name leaves the original one in place. */
export function StageNameField() {
  const { swarm, stage, index, change } = useDesign();
  const [last, setLast] = useState<Renaming>();
  const renaming = last?.result === swarm ? last : undefined;

  function rename(typed: string) {
    const from = renaming?.from ?? { swarm, id: stage.id };
    const id = typed.replace(/[-_]$/, "");
    const fault = faultOf(id, from);
    const result = fault ? from.swarm : renameStage(from.swarm, from.id, id);
    setLast({ typed, fault, from, result });
    if (result !== swarm) change(result, { stage: fault ? from.id : id, group: `rename ${index}` });
  }

  return (
    <Field
      label="Stage name"
      error={renaming?.fault && `It ${renaming.fault}, so the stage is still called ${stageTitle(stage.id)}.`}
    >
      <Input
        autoComplete="off"
        value={renaming?.typed ?? stage.id}
        onChange={({ target }) => rename(asName(target.value))}
        onBlur={() => renaming?.fault || setLast(undefined)}
      />
    </Field>
  );
}

function faultOf(id: string, from: Renaming["from"]): string | undefined {
  if (!id) return "is empty";
  if (id !== from.id && from.swarm.stages.some((other) => other.id === id)) return "is another stage's";
  return stageId.safeParse(id).error?.issues[0]?.message;
}
