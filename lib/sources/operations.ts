import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { addSource, addSourceWithProgress } from "./store/add-source";
import { disputeSource, removeSource, renameSource, renumberSource } from "./store/change-source";
import { copySource, findSources } from "./store/copy-source";
import { getSource, listSourceRows, searchPassages } from "./store/get-source";
import { refreshSource } from "./store/refresh-source";

export const operations = [
  implement(contracts.listSources, listSourceRows),
  implement(contracts.getSource, getSource),
  implement(contracts.searchPassages, searchPassages),
  implement(contracts.addSource, addSource),
  implement(contracts.addSourceWithProgress, addSourceWithProgress),
  implement(contracts.refreshSource, refreshSource),
  implement(contracts.renameSource, renameSource),
  implement(contracts.disputeSource, disputeSource),
  implement(contracts.removeSource, removeSource),
  implement(contracts.renumberSource, renumberSource),
  implement(contracts.findSources, findSources),
  implement(contracts.copySource, copySource),
];
