import { implement } from "@/lib/core/api/operation";
import { askFollowUp } from "./ask-follow-up";
import * as contracts from "./contracts";
import { listFollowUps } from "./list-follow-ups";

export const operations = [
  implement(contracts.askFollowUp, askFollowUp),
  implement(contracts.listFollowUps, listFollowUps),
];
