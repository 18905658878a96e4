import { query } from "@/lib/core/db/sql";
import { hashOf } from "@/lib/projects/documents/hash";

/** A text that never changes: a document's revision, or the output of an attempt that has ended. */
export type Reference = { revision: string } | { output: string };

/**
 * A text as a run stores it. Each reference among its parts stands for that text without the space around it, so a
 * reply is still found in a file that has gate notes after it.
 */
export type StoredText = string | { $parts: (string | Reference)[] };

export interface Original {
  reference: Reference;
  text: string;
}

/** Below this length a copy is no longer than a reference. */
const SHORTEST = 60;

/** Returns a function that replaces every passage that is one of these originals by its reference. */
export function referrer(originals: Original[]): (text: string) => StoredText {
  const longestFirst = originals
    .map(({ reference, text }) => ({ reference, text: text.trim() }))
    .filter(({ text }) => text.length >= SHORTEST)
    .sort((a, b) => b.text.length - a.text.length);
  return (whole) => {
    let parts: (string | Reference)[] = [whole];
    for (const { reference, text } of longestFirst)
      parts = parts.flatMap((part) =>
        typeof part === "string"
          ? part.split(text).flatMap((rest, index) => (index ? [reference, rest] : [rest]))
          : [part],
      );
    return parts.length > 1 ? { $parts: parts.filter(Boolean) } : whole;
  };
}

/** Turns every `StoredText` inside a JSON value back into its text. `known` originals are not read again. */
export async function resolveTexts<Value>(stored: unknown, known: Original[] = []) {
  const json = JSON.stringify(stored);
  const references = new Map<string, Reference>();
  parseWith(json, (reference) => (references.set(idOf(reference), reference), ""));
  for (const { reference } of known) references.delete(idOf(reference));

  const originals = [...known, ...(await readOriginals([...references.values()]))];
  const texts = new Map(originals.map(({ reference, text }) => [idOf(reference), text]));
  const value = parseWith(json, (reference) => {
    const text = texts.get(idOf(reference));
    if (text === undefined) throw new Error(`A run refers to ${JSON.stringify(reference)}, which is gone.`);
    return text.trim();
  }) as Value;
  return { value, originals };
}

const idOf = (reference: Reference) => ("revision" in reference ? reference.revision : reference.output);

const parseWith = (json: string, textOf: (reference: Reference) => string): unknown =>
  JSON.parse(json, (_, value: Partial<Exclude<StoredText, string>> | null) =>
    value?.$parts
      ? value.$parts.map((part) => (typeof part === "string" ? part : textOf(part))).join("")
      : value,
  );

/** Only revisions in UTF-8 are referred to, so reading them does not depend on how a release guesses encodings. */
async function readOriginals(references: Reference[]): Promise<Original[]> {
  if (!references.length) return [];
  const ids = references.map(idOf);
  return query<Original>`
    SELECT json_build_object('revision', id) AS reference, convert_from(content, 'UTF8') AS text
    FROM "Revision" WHERE id = ANY(${ids}::text[])
    UNION ALL
    SELECT json_build_object('output', id), output FROM "Attempt" WHERE id = ANY(${ids}::text[])`;
}

/** Those of the texts that are, byte for byte, a revision of one of the project's files at these paths. */
export async function findRevisions(
  projectId: string,
  paths: string[],
  texts: string[],
): Promise<Original[]> {
  const byHash = new Map(texts.map((text) => [hashOf(Buffer.from(text)), text]));
  const rows = await query<{ id: string; hash: string }>`
    SELECT DISTINCT ON (revision.hash) revision.id, revision.hash
    FROM "Document" document JOIN "Revision" revision ON revision."documentId" = document.id
    WHERE "projectId" = ${projectId} AND path = ANY(${paths}::text[])
      AND revision.hash = ANY(${[...byHash.keys()]}::text[])`;
  return rows.map(({ id, hash }) => ({ reference: { revision: id }, text: byHash.get(hash) ?? "" }));
}
