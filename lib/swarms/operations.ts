import { implement, type Operation } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { getSwarm, listSwarmVersions } from "./get-swarm";
import { listMindsets } from "./list-mindsets";
import { listSwarms } from "./list-swarms";
import { previewStage } from "./preview-stage";
import { deleteSwarm, restoreSwarmVersion, saveSwarm } from "./save-swarm";

export const operations: Operation[] = [
  implement(contracts.listSwarms, listSwarms),
  implement(contracts.getSwarm, getSwarm),
  implement(contracts.saveSwarm, saveSwarm),
  implement(contracts.deleteSwarm, deleteSwarm),
  implement(contracts.listSwarmVersions, listSwarmVersions),
  implement(contracts.restoreSwarmVersion, restoreSwarmVersion),
  implement(contracts.listMindsets, listMindsets),
  implement(contracts.previewStage, previewStage),
];
