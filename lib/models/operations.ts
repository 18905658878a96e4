import { implement, type Operation } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { findOllama } from "./find-ollama";
import { saveModelProfile, testProvider } from "./manage-models";
import { createProvider, deleteProvider, listProviders, updateProvider } from "./manage-providers";

export const operations: Operation[] = [
  implement(contracts.listProviders, listProviders),
  implement(contracts.findOllama, findOllama),
  implement(contracts.createProvider, createProvider),
  implement(contracts.updateProvider, updateProvider),
  implement(contracts.deleteProvider, deleteProvider),
  implement(contracts.testProvider, (_, { id }) => testProvider(id)),
  implement(contracts.saveModelProfile, saveModelProfile),
];
