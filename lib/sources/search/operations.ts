import { implement, type Operation } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { deleteSearchService, listSearchServices, saveSearchService, testSearchService } from "./services";

export const operations: Operation[] = [
  implement(contracts.listSearchServices, listSearchServices),
  implement(contracts.saveSearchService, saveSearchService),
  implement(contracts.deleteSearchService, deleteSearchService),
  implement(contracts.testSearchService, testSearchService),
];
