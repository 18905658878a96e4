import { implement } from "@/lib/core/api/operation";
import { acceptFact, listAcceptedFacts, withdrawFact } from "./accept-fact";
import * as contracts from "./contracts";

export const operations = [
  implement(contracts.listAcceptedFacts, listAcceptedFacts),
  implement(contracts.acceptFact, acceptFact),
  implement(contracts.withdrawFact, withdrawFact),
];
