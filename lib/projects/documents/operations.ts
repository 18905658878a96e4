import { implement } from "@/lib/core/api/operation";
import type { CheckFile } from "./check-file";
import * as contracts from "./contracts";
import { getFile, listRevisions } from "./get-file";
import { getFilesVersion, listFiles } from "./list-files";
import { listFolder } from "./list-folder";
import { deleteFile, saveFile } from "./save-file";
import { searchFiles } from "../search/search-files";

export const operations = (checkFile: CheckFile) => [
  implement(contracts.listFiles, listFiles),
  implement(contracts.listFolder, listFolder),
  implement(contracts.getFilesVersion, getFilesVersion),
  implement(contracts.getFile, getFile),
  implement(contracts.listRevisions, listRevisions),
  implement(contracts.saveFile, (context, input) => saveFile(context, input, checkFile)),
  implement(contracts.deleteFile, deleteFile),
  implement(contracts.searchFiles, searchFiles),
];
