import { implement } from "@/lib/core/api/operation";
import { importArchivedTasks } from "./archived-tasks";
import type { CheckFile } from "@/lib/projects/documents/check-file";
import * as contracts from "./contracts";
import { describeExport } from "./describe-export";
import { exportProject } from "./export-project";
import { checkTaskKeys } from "./check-task-keys";
import { importFiles } from "./import-files";
import { previewPaste } from "./preview-paste";
import { pushFiles } from "./push-files";
import { readFiles } from "./read-files";
import { readHistories } from "./read-histories";

export const operations = (checkFile: CheckFile) => [
  implement(contracts.previewPaste, previewPaste),
  implement(contracts.importFiles, (context, input) => importFiles(context, input, checkFile)),
  implement(contracts.checkTaskKeys, checkTaskKeys),
  implement(contracts.importArchivedTasks, importArchivedTasks),
  implement(contracts.readFiles, readFiles),
  implement(contracts.readHistories, readHistories),
  implement(contracts.pushFiles, pushFiles),
  implement(contracts.describeExport, describeExport),
  implement(contracts.exportProject, exportProject),
];
