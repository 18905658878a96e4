import { getFile, saveFile } from "@/lib/projects/documents/contracts";
import { importFiles } from "@/lib/transfer/contracts";
import type { TestBoard } from "@/lib/testing/board";

/** A project's files as someone else would read and write them, through the API. */
export function filesOf({ api }: TestBoard, project: string) {
  const get = (path: string) => api.call(getFile, { project, path });
  const save = (path: string, text: string, baseRevision = 0) =>
    api.call(saveFile, { project, path, text, baseRevision });
  return {
    save,
    import: (files: Record<string, string>) =>
      api.call(importFiles, {
        project,
        files: Object.entries(files).map(([path, text]) => ({
          path,
          content: Buffer.from(text).toString("base64"),
        })),
      }),
    read: async (path: string) => (await get(path)).text,
    async replace(path: string, from: string, to: string) {
      const { text, latestRevision } = await get(path);
      await save(path, text.replace(from, to), latestRevision);
    },
  };
}
