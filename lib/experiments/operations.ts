import { implement, type Operation } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { castVote, getBallot, unblindExperiment } from "./judging/vote";
import { getExperiment, listExperimentPairs, listExperiments } from "./read-experiments";
import { attachExperiment } from "./report/attach-experiment";
import { exportExperiment } from "./report/export-experiment";
import { addPlantedTasks } from "./setup/add-planted-tasks";
import { estimateExperiment } from "./setup/estimate-experiment";
import { startExperiment } from "./setup/start-experiment";
import {
  deleteExperiment,
  pauseExperiment,
  resumeExperiment,
  stopExperiment,
} from "./work/control-experiment";

export const operations: Operation[] = [
  implement(contracts.estimateExperiment, estimateExperiment),
  implement(contracts.startExperiment, startExperiment),
  implement(contracts.listExperiments, listExperiments),
  implement(contracts.getExperiment, getExperiment),
  implement(contracts.pauseExperiment, pauseExperiment),
  implement(contracts.resumeExperiment, resumeExperiment),
  implement(contracts.stopExperiment, stopExperiment),
  implement(contracts.deleteExperiment, deleteExperiment),
  implement(contracts.getBallot, getBallot),
  implement(contracts.castVote, castVote),
  implement(contracts.unblindExperiment, unblindExperiment),
  implement(contracts.listExperimentPairs, listExperimentPairs),
  implement(contracts.exportExperiment, exportExperiment),
  implement(contracts.attachExperiment, attachExperiment),
  implement(contracts.addPlantedTasks, addPlantedTasks),
];
