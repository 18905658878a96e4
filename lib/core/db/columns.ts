import { Prisma } from "./generated/client";

/** A model's columns but for some, as the select list of a raw statement. */
export const columns = (fields: Record<string, string>, ...without: string[]) =>
  Prisma.raw(
    Object.values(fields)
      .filter((name) => !without.includes(name))
      .map((name) => `"${name}"`)
      .join(", "),
  );
