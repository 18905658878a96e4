import { implement } from "@/lib/core/api/operation";
import { attachReport } from "./attach-report";
import { awaitGate } from "./await-gate";
import * as contracts from "./contracts";
import { receiveHook, reportStage } from "./report-stage";
import { discardReport, listReports, requireReport } from "./waiting-reports";

export const operations = [
  implement(contracts.reportStage, reportStage),
  implement(contracts.receiveHook, receiveHook),
  implement(contracts.awaitGate, awaitGate),
  implement(contracts.listReports, listReports),
  implement(contracts.getReportText, requireReport),
  implement(contracts.attachReport, attachReport),
  implement(contracts.discardReport, discardReport),
];
