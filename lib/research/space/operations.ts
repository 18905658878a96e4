import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { previewSpace, saveSpace } from "./edit-space";
import { getSpace } from "./get-space";

export const operations = [
  implement(contracts.getSpace, getSpace),
  implement(contracts.previewSpace, previewSpace),
  implement(contracts.saveSpace, saveSpace),
];
