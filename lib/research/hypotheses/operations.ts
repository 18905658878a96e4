import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { addHypothesis, recordVerdict, rewordHypothesis, supersedeHypothesis } from "./edit-hypotheses";
import { exportHypotheses } from "./export-hypotheses";
import { countHypotheses, findHypotheses } from "./list-hypotheses";
import { planIteration } from "./plan-iteration";
import { recordIteration } from "./record-iteration";
import * as unclear from "./unclear/contracts";
import { listUnclear } from "./unclear/list-unclear";
import { proposeAnswers } from "./unclear/propose-answers";
import { settleUnclear } from "./unclear/settle-unclear";
import { undoSettlement } from "./unclear/undo-settlement";
import { acceptHlUpdate, alignHl, dismissHlUpdate, listHlUpdates } from "./update-hl";

export const operations = [
  implement(contracts.listHypotheses, ({ project }, input) => findHypotheses(project.id, input)),
  implement(contracts.countHypotheses, countHypotheses),
  implement(contracts.exportHypotheses, exportHypotheses),
  implement(contracts.addHypothesis, addHypothesis),
  implement(contracts.rewordHypothesis, rewordHypothesis),
  implement(contracts.recordVerdict, recordVerdict),
  implement(contracts.supersedeHypothesis, supersedeHypothesis),
  implement(contracts.alignHl, alignHl),
  implement(contracts.listHlUpdates, listHlUpdates),
  implement(contracts.acceptHlUpdate, acceptHlUpdate),
  implement(contracts.dismissHlUpdate, dismissHlUpdate),
  implement(contracts.planIteration, planIteration),
  implement(contracts.recordIteration, recordIteration),
  implement(unclear.listUnclear, listUnclear),
  implement(unclear.settleUnclear, settleUnclear),
  implement(unclear.undoSettlement, undoSettlement),
  implement(unclear.proposeAnswers, proposeAnswers),
];
