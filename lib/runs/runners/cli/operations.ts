import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { getAgentGrant, setAgentGrant } from "./grant";

export const operations = [
  implement(contracts.getAgentGrant, getAgentGrant),
  implement(contracts.setAgentGrant, setAgentGrant),
];
