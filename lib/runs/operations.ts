import { implement, type Operation } from "@/lib/core/api/operation";
import { cancelRun } from "./cancel-run";
import * as contracts from "./contracts";
import { dropItem, previewItems, startItems } from "./control-items";
import { editOutput } from "./edit-output";
import { followRun } from "./log/follow-run";
import { getAttempt, getRun, listRuns } from "./read-runs";
import { retryStage } from "./retry-stage";
import { setBudget } from "./set-budget";
import { getUnsavedFile, settleFile } from "./settle-file";
import { forkRun } from "./start/fork-run";
import { inTurn } from "./start/in-turn";
import { listModels } from "./start/list-models";
import { planRun } from "./start/plan-run";
import { startRun } from "./start/start-run";
import { submitReply } from "./runners/hand/submit-reply";

export const operations: Operation[] = [
  implement(contracts.listModels, listModels),
  implement(contracts.planRun, planRun),
  implement(contracts.startRun, (caller, input) => inTurn(() => startRun(caller, input))),
  implement(contracts.listRuns, listRuns),
  implement(contracts.getRun, (_, { run }) => getRun(run)),
  implement(contracts.followRun, ({ signal }, { run, after, wait }) =>
    followRun(run, after, signal, { wait }),
  ),
  implement(contracts.getAttempt, (_, input) => getAttempt(input)),
  implement(contracts.editOutput, editOutput),
  implement(contracts.submitReply, submitReply),
  implement(contracts.retryStage, retryStage),
  implement(contracts.previewItems, (_, input) => previewItems(input)),
  implement(contracts.startItems, startItems),
  implement(contracts.dropItem, dropItem),
  implement(contracts.getUnsavedFile, (_, input) => getUnsavedFile(input)),
  implement(contracts.settleFile, settleFile),
  implement(contracts.cancelRun, ({ actor }, { run }) => cancelRun(actor, run)),
  implement(contracts.setBudget, setBudget),
  implement(contracts.forkRun, forkRun),
];
