import type { Client } from "@/lib/core/api/client";
import { isAppError } from "@/lib/core/errors";
import { createProject, getProject } from "@/lib/projects/contracts";

export async function openOrCreateProject(client: Client, slug: string) {
  try {
    return await client.call(getProject, { project: slug });
  } catch (error) {
    if (!isAppError(error, "not_found")) throw error;
    return client.call(createProject, { name: slug, slug });
  }
}
