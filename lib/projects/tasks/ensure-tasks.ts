import { randomUUID } from "node:crypto";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";

/** Sorts by the padded key, then by the key itself, since T-1 and T-01 pad alike. */
const sortKeyOf = (key: string) => `${key.replace(/\d+/g, (digits) => digits.padStart(10, "0"))} ${key}`;

/** The ids of these tasks by key. New ones get a bare row, which `refreshTasks` fills. */
export async function ensureTasks(projectId: string, keys: string[]): Promise<Map<string, string>> {
  const wanted = [...new Set(keys)];
  if (!wanted.length) return new Map();
  const existing = await query<{ key: string; id: string }>`
    SELECT key, id FROM "Task" WHERE "projectId" = ${projectId} AND key = ANY(${wanted}::text[])`;
  const ids = new Map(existing.map(({ key, id }) => [key, id]));
  const data = wanted
    .filter((key) => !ids.has(key))
    .map((key) => ({ id: randomUUID(), projectId, key, sortKey: sortKeyOf(key), title: key, status: "" }));
  if (data.length) await db().task.createMany({ data });
  for (const { key, id } of data) ids.set(key, id);
  return ids;
}
