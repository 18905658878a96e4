import { implement } from "@/lib/core/api/operation";
import { checkCitations, listCitations, readPassage } from "./check-citations";
import * as contracts from "./contracts";
import { getEvidence } from "./get-evidence";
import { listSourceUses } from "./list-source-uses";

export const operations = [
  implement(contracts.listCitations, listCitations),
  implement(contracts.checkCitations, checkCitations),
  implement(contracts.readPassage, readPassage),
  implement(contracts.getEvidence, getEvidence),
  implement(contracts.listSourceUses, listSourceUses),
];
