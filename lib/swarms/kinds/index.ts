import type { SwarmKind } from "../schema";
import type { TaskMaterial } from "../compose/types";
import type { ResolvedStage } from "../stages";
import { document } from "./document";
import type { Kind } from "./kind";
import { research } from "./research";
import { review } from "./review";

const KINDS: Record<SwarmKind, Kind> = { research, review, document };

/** A swarm, or a run or plan of one. A stored run's `kind` is typed as any string. */
interface Kinded {
  kind: string;
}

export const kindOf = ({ kind }: Kinded) => KINDS[kind as SwarmKind];

export const writesResult = (swarm: Kinded, { writes }: Pick<ResolvedStage, "writes">) =>
  writes === kindOf(swarm).result.file;

export const stageFilePath = (
  swarm: Kinded,
  material: TaskMaterial,
  stage: Pick<ResolvedStage, "id" | "writes">,
) => kindOf(swarm).pathOf(material, stage);
