import { getFile, listFiles } from "@/lib/projects/documents/contracts";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { selectFiles } from "@/lib/transfer/import/selection";
import { uploadFiles } from "@/lib/transfer/import/upload";
import { createProject } from "@/lib/projects/contracts";
import { restClient } from "./api";
import type { Files } from "./folders";
import { SAMPLE } from "./sample-files";

export * from "./sample-files";

export async function importInto(project: string, files: Files, folderId?: string) {
  const offered = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content);
    return { path, size: bytes.length, read: async () => bytes };
  });
  return uploadFiles(restClient(), project, await selectFiles(offered), { folderId });
}

/** A new project that holds these files. Returns its slug. */
export async function projectWith(files: Files = SAMPLE): Promise<string> {
  const { slug } = await restClient().call(createProject, { name: "Shop" });
  if (Object.keys(files).length) await importInto(slug, files);
  return slug;
}

export const textOf = async (project: string, path: string) =>
  (await restClient().call(getFile, { project, path })).text;

export const pathsIn = async (project: string) =>
  pathsOf((await restClient().call(listFiles, { project })).items);
