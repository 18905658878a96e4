import { implement, type Operation } from "@/lib/core/api/operation";
import * as runContracts from "../contracts";
import * as contracts from "./contracts";
import { acceptHypothesis } from "./accept-hypothesis";
import { adoptApproved, approveAdoption, askToApproveAdoption, getAdoption } from "./adoption";
import { getGate, markOutputRead } from "./get-gate";
import { deleteGateRule, listGateRules, setGateRule } from "./rules";

/** Deciding a gate is listed with the team's comments, which are sent with it. */
export const operations: Operation[] = [
  implement(runContracts.getAdoption, getAdoption),
  implement(runContracts.askToApproveAdoption, askToApproveAdoption),
  implement(runContracts.approveAdoption, approveAdoption),
  implement(runContracts.adoptRun, adoptApproved),
  implement(contracts.getGate, getGate),
  implement(contracts.acceptHypothesis, acceptHypothesis),
  implement(contracts.markOutputRead, markOutputRead),
  implement(contracts.listGateRules, listGateRules),
  implement(contracts.setGateRule, setGateRule),
  implement(contracts.deleteGateRule, deleteGateRule),
];
