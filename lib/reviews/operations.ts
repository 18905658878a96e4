import { implement, type Operation } from "@/lib/api/operation";
import * as runContracts from "@/lib/runs/contracts";
import * as contracts from "./contracts";
import { decideWithComments } from "./threads/decide-with-comments";
import { handOverQuestion } from "./threads/hand-over-question";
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
  implement(runContracts.decideGate, decideWithComments),
  implement(contracts.handOverQuestion, handOverQuestion),
];
