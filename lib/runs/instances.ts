import { definitionId, holderId } from "@/lib/swarms/instance-id";

interface Instance {
  id: string;
  item?: unknown;
  status: string;
}

/** Whether it has nothing left to do, and holds up nothing. */
export const isSettled = ({ status }: { status: string }) => status === "done" || status === "skipped";

/** For each stage of the swarm file, its latest round. A run lists its instances with the rounds in order. */
export const latestInstances = <Stage extends Instance>(stages: Stage[]) =>
  new Map(stages.filter(({ item }) => !item).map((stage) => [definitionId(stage.id), stage]));

/** The items of an instance of a stage with `each`, in the list's order. */
export function itemsOf<Stage extends Instance>(stages: Stage[], holder: Pick<Instance, "id">): Stage[] {
  const prefix = `${holder.id}.`;
  return stages.filter(({ id }) => id.startsWith(prefix));
}

/** The instances whose agent may yet be asked: those to come, a loop's until it ends, and items until their gate. */
export function stillToRun<Stage extends Instance & { provisional: boolean }>(stages: Stage[]): Stage[] {
  const open = new Set(stages.filter((one) => !one.item && !isSettled(one)).map(({ id }) => id));
  return stages.filter(({ id, item, provisional }) => provisional || open.has(item ? holderId(id) : id));
}
