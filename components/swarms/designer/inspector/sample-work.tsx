import { TextareaField } from "@/components/ui/input-field";
import type { Sample } from "@/lib/swarms/compose/sample";
import { loopOf } from "@/lib/swarms/loops";
import { stageTitle } from "@/lib/swarms/stages";
import { useDesign } from "../design-context";

/** What was typed, as a preview or a trial takes it. */
export const sampleOf = ({ item, objection }: Sample): Sample => ({
  item: item?.trim() || undefined,
  objection: objection?.trim() || undefined,
});

/** For a stage with items or in a loop: the item and the round to preview and try it on. */
export function SampleWorkFields() {
  const { stage, loops, sample, setSample } = useDesign();
  const loop = loopOf(loops, stage.id);
  return (
    <>
      {stage.each && (
        <TextareaField
          label="Sample item"
          hint={
            stage.each === "items"
              ? "One of those that would be typed when the run starts."
              : `${stage.each === "sources" ? "A source’s id, such as S2. " : ""}If you type none, the first that the task has.`
          }
          rows={1}
          maxLength={5000}
          className="min-h-8"
          value={sample.item ?? ""}
          onChange={(item) => setSample({ ...sample, item })}
        />
      )}
      {loop && (
        <TextareaField
          label="Sample objection"
          hint={`With an objection from ${stageTitle(loop.to)} it is round 2, and without one, round 1.`}
          rows={1}
          maxLength={20_000}
          className="min-h-8"
          value={sample.objection ?? ""}
          onChange={(objection) => setSample({ ...sample, objection })}
        />
      )}
    </>
  );
}
