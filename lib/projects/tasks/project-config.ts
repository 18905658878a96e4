import { query } from "@/lib/core/db/sql";
import { DEFAULT_CONFIG } from "@/lib/tfw/default-config";
import type { ProjectConfig } from "@/lib/tfw/types";

/** What the project's project_config.yaml sets, with defaults for the rest. */
export async function loadProjectConfig(projectId: string): Promise<ProjectConfig> {
  const files = await query<{ path: string; config: ProjectConfig | null }>`
    SELECT path, facts -> 'config' AS config FROM "Document"
    WHERE "projectId" = ${projectId} AND kind = 'config' AND "deletedAt" IS NULL`;
  const file = files.find(({ path }) => path.startsWith(".tfw/")) ?? files[0];
  return file?.config ?? DEFAULT_CONFIG;
}
