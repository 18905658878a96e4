import { db } from "@/lib/core/db/client";
import { findDocument } from "../documents/read-documents";
import { hasStrictKeys } from "@/lib/tfw/edit/status-file";
import type { ProjectConfig } from "@/lib/tfw/types";
import { loadProjectConfig } from "./project-config";
import { isStrictStyle, layoutOf, parentForKey } from "./task-layout";

/** The project's template for status.md, and whether its configuration or that template asks for the strict rules. */
export async function loadStatusRules(projectId: string, config: ProjectConfig) {
  const template = (await findDocument(projectId, ".tfw/templates/status.md"))?.text;
  return { template, strict: !!config.taskContainer || hasStrictKeys(template ?? "") };
}

/** The project's conventions for a task that is created at this time. */
export async function loadTaskLayout(projectId: string, time = new Date()) {
  const config = await loadProjectConfig(projectId);
  const layout = layoutOf(config, await loadKeysAndFolders(projectId), time);
  const { template, strict } = await loadStatusRules(projectId, config);
  return { ...layout, config, template, strict: strict || isStrictStyle(layout.keyStyle) };
}

/** The folder that will hold the folder of a task that has a key, and no files yet. */
export async function loadParentForKey(projectId: string, key: string) {
  const config = await loadProjectConfig(projectId);
  return parentForKey(key, config, await loadKeysAndFolders(projectId), new Date());
}

const loadKeysAndFolders = (projectId: string) =>
  db().task.findMany({ where: { projectId }, select: { key: true, folder: true } });
