import type { Stage } from "../../schema";
import { resolveStages } from "../../stages";
import { isSame } from "../../values";
import type { Comments } from "../comments";
import { withFields, withStagesRenamed, type Flow } from "../flow";
import { matchStages } from "../match-stages";
import { renumberable } from "../reshape";
import type { Sides } from "./clashes";

/** A stage as one side has it. */
export interface StageVersion {
  /** As the file gives it. */
  stage: Stage;
  /** Without its flow, and without what follows from its place: its inputs, and a numbered file. */
  fields: Omit<Stage, "inputs" | keyof Flow>;
  /** It names other stages by their keys, so that renaming one of them is no change to it. */
  flow: Flow;
  /** The keys of the stage's inputs. An input that names no stage stays as it is. */
  inputs: string[];
  comments: Comments;
}

/** A side's stages in their order, each under a key that is the same on every side, whatever its name there. */
export type StageVersions = Map<string, StageVersion>;

export interface CommentedStages {
  stages: Stage[];
  comments: Comments[];
}

const ownFields = (stages: Stage[]) =>
  renumberable({ stages }).map(({ inputs, each, if: condition, outcomes, repeat, ...fields }) => fields);

export function stageVersionsOf(sides: Sides<CommentedStages>): Sides<StageVersions> {
  const theirFields = ownFields(sides.theirs.stages);

  function versionsOf(side: keyof typeof sides): StageVersions {
    const { stages, comments } = sides[side];
    const fields = ownFields(stages);
    const keys = matchStages(sides.base.stages, stages).map((old, index) => {
      if (old) return `base/${old.id}`;
      // A stage that both added in the same words is one stage.
      const isTheirs = theirFields.some((theirs) => isSame(theirs, fields[index]));
      return `${isTheirs ? "theirs" : "mine"}/${stages[index]?.id}`;
    });
    const keyOf = (id: string) => keys[stages.findIndex((stage) => stage.id === id)] ?? id;
    return new Map(
      resolveStages({ stages, context: [] }).map(
        ({ id, inputs, each, if: condition, outcomes, repeat }, index) => [
          keyOf(id),
          {
            stage: stages[index] as Stage,
            fields: fields[index] as Stage,
            flow: withStagesRenamed(withFields<Flow>({}, { each, if: condition, outcomes, repeat }), keyOf),
            inputs: inputs.map(keyOf),
            comments: comments[index] ?? {},
          },
        ],
      ),
    );
  }

  return { base: versionsOf("base"), mine: versionsOf("mine"), theirs: versionsOf("theirs") };
}
