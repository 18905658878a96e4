import { implement } from "@/lib/core/api/operation";
import { importArchivedTasks } from "./archived-tasks";
import type { CheckFile } from "./check-file";
import * as contracts from "./contracts";
import { describeExport } from "./describe-export";
import { exportProject } from "./export-project";
import { checkTaskKeys } from "./check-task-keys";
import { getFile, listRevisions } from "./get-file";
import { importFiles } from "./import-files";
import { getFilesVersion, listFiles } from "./list-files";
import { listFolder } from "./list-folder";
import { previewPaste } from "./preview-paste";
import { pushFiles } from "./push-files";
import { readFiles } from "./read-files";
import { readHistories } from "./read-histories";
import { deleteFile, saveFile } from "./save-file";
import { searchFiles } from "./search-files";

export const operations = (checkFile: CheckFile) => [
  implement(contracts.listFiles, listFiles),
  implement(contracts.listFolder, listFolder),
  implement(contracts.getFilesVersion, getFilesVersion),
  implement(contracts.getFile, getFile),
  implement(contracts.listRevisions, listRevisions),
  implement(contracts.saveFile, (context, input) => saveFile(context, input, checkFile)),
  implement(contracts.deleteFile, deleteFile),
  implement(contracts.previewPaste, previewPaste),
  implement(contracts.searchFiles, searchFiles),
  implement(contracts.importFiles, (context, input) => importFiles(context, input, checkFile)),
  implement(contracts.checkTaskKeys, checkTaskKeys),
  implement(contracts.importArchivedTasks, importArchivedTasks),
  implement(contracts.readFiles, readFiles),
  implement(contracts.readHistories, readHistories),
  implement(contracts.pushFiles, pushFiles),
  implement(contracts.describeExport, describeExport),
  implement(contracts.exportProject, exportProject),
];
