import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { recordDecision, setDecisionRefresh } from "./record-decision";

export const operations = [
  implement(contracts.recordDecision, recordDecision),
  implement(contracts.setDecisionRefresh, setDecisionRefresh),
];
