import { implement, type Operation } from "@/lib/api/operation";
import * as runContracts from "@/lib/runs/contracts";
import * as contracts from "./contracts";
import { adoptApproved, approveAdoption, askToApproveAdoption, getAdoption } from "./gates/adoption";
import { decideGate } from "./gates/decide-gate";
import { getGate, markOutputRead } from "./gates/get-gate";
import { handOverQuestion } from "./gates/hand-over-question";
import { deleteGateRule, listGateRules, setGateRule } from "./gates/rules";
import { acceptSuggestion } from "./threads/accept-suggestion";
import { listThreads } from "./threads/list-threads";
import { postComments } from "./threads/post-comments";
import {
  deleteComment,
  editComment,
  replyToThread,
  resolveThread,
  startThread,
} from "./threads/write-comments";

export const operations: Operation[] = [
  implement(contracts.listThreads, listThreads),
  implement(contracts.startThread, startThread),
  implement(contracts.postComments, postComments),
  implement(contracts.replyToThread, replyToThread),
  implement(contracts.resolveThread, resolveThread),
  implement(contracts.editComment, editComment),
  implement(contracts.deleteComment, deleteComment),
  implement(contracts.acceptSuggestion, acceptSuggestion),
  implement(runContracts.decideGate, decideGate),
  implement(runContracts.getAdoption, getAdoption),
  implement(runContracts.askToApproveAdoption, askToApproveAdoption),
  implement(runContracts.approveAdoption, approveAdoption),
  implement(runContracts.adoptRun, adoptApproved),
  implement(contracts.getGate, getGate),
  implement(contracts.handOverQuestion, handOverQuestion),
  implement(contracts.markOutputRead, markOutputRead),
  implement(contracts.listGateRules, listGateRules),
  implement(contracts.setGateRule, setGateRule),
  implement(contracts.deleteGateRule, deleteGateRule),
];
