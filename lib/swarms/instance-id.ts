export interface InstanceParts {
  /** The stage's id in the swarm file. */
  stage: string;
  /** From 1, for a stage in a loop. */
  round?: number | null;
  /** From 1, for one item of a stage with `each`. */
  item?: number | null;
}

/**
 * Names one instance of a stage in a run: "draft", "draft~2" for a round, "probe.5" for an item, "probe~2.5" for both.
 * A stage's own id holds neither mark, and both are safe in an address.
 */
export const instanceId = ({ stage, round, item }: InstanceParts) =>
  `${stage}${round ? `~${round}` : ""}${item ? `.${item}` : ""}`;

export function partsOfId(id: string): InstanceParts {
  const [, stage = id, round, item] = /^([^~.]+)(?:~(\d+))?(?:\.(\d+))?$/.exec(id) ?? [];
  return { stage, round: round ? Number(round) : null, item: item ? Number(item) : null };
}

/** The id, in the swarm file, of the stage that this is an instance of. */
export const definitionId = (id: string) => partsOfId(id).stage;

/** For an item, the instance that holds it and has the gate. Any other instance is its own. */
export const holderId = (id: string) => instanceId({ ...partsOfId(id), item: null });
