import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { downloadBackup } from "./download-backup";
import { getStorage } from "./get-storage";

export const operations = [
  implement(contracts.getStorage, getStorage),
  implement(contracts.downloadBackup, downloadBackup),
];
