import type { Client } from "@/lib/core/api/client";
import { allPages, type OutputOf } from "@/lib/core/api/contract";
import { listFiles } from "@/lib/projects/documents/contracts";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { readFiles } from "./contracts";
import { inBatches } from "./in-batches";

export type BoardFile = OutputOf<typeof listFiles>["items"][number];

export const listAllFiles = (client: Pick<Client, "call">, project: string) =>
  allPages((cursor) => client.call(listFiles, { project, cursor, limit: 2000 }));

export async function* fetchFiles(client: Client, project: string, files: { path: string; size: number }[]) {
  for (const batch of inBatches(files)) {
    const { items } = await client.call(readFiles, { project, paths: pathsOf(batch) });
    for (const { path, content } of items) yield { path, content: Buffer.from(content, "base64") };
  }
}
