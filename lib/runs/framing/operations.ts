import { implement } from "@/lib/core/api/operation";
import { acceptFraming } from "./accept-framing";
import * as contracts from "./contracts";
import { draftFraming } from "./draft-framing";
import { addPendingSource, removePendingSource } from "./pending-sources";

export const operations = [
  implement(contracts.addPendingSource, addPendingSource),
  implement(contracts.removePendingSource, removePendingSource),
  implement(contracts.draftFraming, draftFraming),
  implement(contracts.acceptFraming, acceptFraming),
];
