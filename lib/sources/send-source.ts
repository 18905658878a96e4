import type { Client } from "@/lib/core/api/client";
import type { InputOf } from "@/lib/core/api/contract";
import { AppError } from "@/lib/core/errors";
import { toBase64 } from "@/lib/projects/documents/base64";
import { addSourceWithProgress, type Stored } from "./contracts";
import { SOURCE_LIMITS } from "./extract/formats";
import type { Report } from "./extract/types";

export type Addition = InputOf<typeof addSourceWithProgress>;

/** Adds a source from the browser or the CLI, and reports each page that the server has read. */
export async function sendSource(client: Client, input: Addition, report?: Report): Promise<Stored> {
  for await (const { data } of client.stream(addSourceWithProgress, input)) {
    if (data.type === "progress") report?.(data);
    else if (data.type === "refused") throw new AppError(data.code, data.message, data.details);
    else return { source: data.source, outcome: data.outcome, namesake: data.namesake };
  }
  throw new AppError("unavailable", "The connection broke off. Add it again: it will not be stored twice.");
}

/** A file as `sendSource` takes it. One that is too large is refused before it is read. */
export async function encodeFile(name: string, file: { size: number; read(): Promise<Uint8Array> }) {
  if (file.size > SOURCE_LIMITS.bytes)
    throw new AppError(
      "too_large",
      `${name} is larger than ${SOURCE_LIMITS.bytes / 2 ** 20} MB, the limit for a source. Split it into parts.`,
    );
  return { name, content: toBase64(await file.read()) };
}

/** What came of adding or refreshing a source, as words that follow its id. */
export function describeOutcome({ outcome, source, namesake }: Stored): string {
  if (outcome === "updated") return `has new text, as revision ${source.revision}`;
  if (outcome === "unchanged") return "holds this text already";
  if (outcome === "older") return "has a newer version of this file, which stays";
  return namesake ? `was added beside ${namesake}, which has the same name` : "was added";
}
