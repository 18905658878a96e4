import { inWords } from "@/lib/tfw/markdown/write";
import type { Swarm } from "../schema";
import { stageTitle } from "../stages";
import { inputsOf } from "./reshape";

/** A sentence for each stage whose inputs differ, among the stages that both swarms have. */
export function describeRewiring(before: Swarm, after: Swarm): string[] {
  const shared = after.stages.map(({ id }) => id).filter((id) => before.stages.some((old) => old.id === id));
  return shared.flatMap((id) => {
    const [old, now] = [inputsOf(before, id), inputsOf(after, id)];
    const gained = shared.filter((input) => now.includes(input) && !old.includes(input));
    const lost = shared.filter((input) => old.includes(input) && !now.includes(input));
    const changes = [
      ...(gained.length ? [`now reads ${inWords(gained.map(stageTitle))}`] : []),
      ...(lost.length ? [`no longer reads ${inWords(lost.map(stageTitle))}`] : []),
    ];
    return changes.length ? `${stageTitle(id)} ${changes.join(", and ")}.` : [];
  });
}
