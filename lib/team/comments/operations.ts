import { implement, type Operation } from "@/lib/core/api/operation";
import * as runContracts from "@/lib/runs/contracts";
import * as contracts from "./contracts";
import { decideWithComments } from "./decide-with-comments";
import { handOverQuestion } from "./hand-over-question";
import { acceptSuggestion } from "./accept-suggestion";
import { listThreads } from "./list-threads";
import { postComments } from "./post-comments";
import { searchComments } from "./search-comments";
import { deleteComment, editComment, replyToThread, resolveThread, startThread } from "./write-comments";

export const operations: Operation[] = [
  implement(contracts.listThreads, listThreads),
  implement(contracts.searchComments, searchComments),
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
