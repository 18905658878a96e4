import { Choice } from "@/components/ui/choice";
import { plural } from "@/lib/core/text";
import { outcomesWith, setRepeat, suggestedRepeat } from "@/lib/swarms/design/flow";
import { loopsOf } from "@/lib/swarms/loops";
import { MAX_ROUNDS, type Repeat } from "@/lib/swarms/schema";
import { resolveStages, stageTitle, upstreamOf } from "@/lib/swarms/stages";
import { unique } from "@/lib/swarms/values";
import { inWords } from "@/lib/tfw/markdown/write";
import { useDesign } from "../design-context";
import { FieldRow } from "./fields";

interface LoopFieldsProps {
  repeat?: Repeat;
  /** Whether "no loop" is a choice. */
  optional?: boolean;
  onChange: (repeat?: Repeat) => void;
}

const ROUNDS = Array.from(
  { length: MAX_ROUNDS },
  (_, index) => [index + 1, plural(index + 1, "round")] as const,
);

/** Where the selected stage sends work back to, on which outcome, and how often. */
export function LoopFields({ repeat, optional, onChange }: LoopFieldsProps) {
  const { swarm, stages, stage } = useDesign();
  const upstream = upstreamOf(stages, stage.id);
  const earlier = stages.map(({ id }) => id).filter((id) => upstream.has(id));
  const starts = unique([...earlier, stage.id, repeat?.from ?? stage.id]).map(
    (id) => [id, id === stage.id ? "Itself" : stageTitle(id)] as const,
  );
  const loop = loopsOf(resolveStages(setRepeat(swarm, stage.id, repeat))).find(({ to }) => to === stage.id);
  return (
    <>
      <Choice<string>
        label="Sends work back to"
        options={optional ? [["", "Nowhere: no loop"], ...starts] : starts}
        value={repeat?.from ?? ""}
        onChange={(from) => onChange(from ? suggestedRepeat({ ...stage, repeat }, from) : undefined)}
        hint={
          loop
            ? `Each round runs ${inWords(loop.stages.map(stageTitle))} again.`
            : "For a critic that can ask for another draft."
        }
      />
      {repeat && (
        <FieldRow>
          <Choice<string>
            label="When its outcome is"
            options={unique(outcomesWith(repeat.while, stage.outcomes)).map(
              (outcome) => [outcome, outcome] as const,
            )}
            value={repeat.while}
            onChange={(outcome) => onChange({ ...repeat, while: outcome })}
            hint="Any other outcome ends the loop."
          />
          <Choice
            label="At most"
            options={ROUNDS}
            value={repeat.max}
            onChange={(max) => onChange({ ...repeat, max })}
            hint="The first counts. Then it waits for a person."
          />
        </FieldRow>
      )}
    </>
  );
}
