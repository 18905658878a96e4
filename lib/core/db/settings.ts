import { db } from "./client";
import type { Prisma } from "./generated/client";

/** A value that holds for the whole board, or undefined if it was never set. */
export const readSetting = async (key: string) => (await db().setting.findUnique({ where: { key } }))?.value;

export async function writeSetting(key: string, value: Prisma.InputJsonValue): Promise<void> {
  await db().setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}
