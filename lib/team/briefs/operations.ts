import { implement, type Operation } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { downloadBrief, getBrief } from "./get-brief";
import * as links from "./manage-links";
import { previewShare, shareBrief } from "./share-brief";

export const operations: Operation[] = [
  implement(contracts.getBrief, getBrief),
  implement(contracts.downloadBrief, downloadBrief),
  implement(contracts.previewShare, previewShare),
  implement(contracts.shareBrief, shareBrief),
  implement(contracts.listTaskLinks, links.listTaskLinks),
  implement(contracts.revokeLink, links.revokeLink),
  implement(contracts.listSharedLinks, links.listSharedLinks),
  implement(contracts.setSharing, links.setSharing),
];
