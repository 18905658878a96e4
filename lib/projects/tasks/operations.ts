import { implement } from "@/lib/core/api/operation";
import { updateMe } from "@/lib/accounts/contracts";
import { archiveTask } from "./archive-task";
import * as contracts from "./contracts";
import { createTask } from "./create-task";
import { getReport } from "./get-report";
import { getTask, listVerdicts } from "./get-task";
import { getTaskFilters } from "./get-task-filters";
import { listTasks } from "./list-tasks";
import { loadTaskLayout } from "./load-task-layout";
import { moveTaskFolder } from "./move-task-folder";
import { loadProjectConfig } from "./project-config";
import { renameOwner } from "./rename-owner";
import { searchTasks } from "./search-tasks";
import { updateTask } from "./update-task";

export const operations = [
  implement(contracts.listTasks, listTasks),
  implement(contracts.searchTasks, searchTasks),
  implement(contracts.getTaskFilters, getTaskFilters),
  implement(contracts.getProjectConfig, ({ project }) => loadProjectConfig(project.id)),
  implement(contracts.getTask, getTask),
  implement(contracts.getTaskLayout, ({ project }) => loadTaskLayout(project.id)),
  implement(contracts.createTask, createTask),
  implement(contracts.updateTask, updateTask),
  implement(updateMe, renameOwner),
  implement(contracts.archiveTask, archiveTask),
  implement(contracts.moveTaskFolder, moveTaskFolder),
  implement(contracts.listVerdicts, listVerdicts),
  implement(contracts.getReport, getReport),
];
