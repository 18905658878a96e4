import { implement } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { createProject } from "./create-project";
import { deleteProject } from "./delete-project";
import { getProject, listProjects } from "./find-projects";
import { renameProject } from "./rename-project";

export const operations = [
  implement(contracts.listProjects, listProjects),
  implement(contracts.getProject, getProject),
  implement(contracts.createProject, createProject),
  implement(contracts.renameProject, renameProject),
  implement(contracts.deleteProject, deleteProject),
];
