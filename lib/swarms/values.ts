export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const unique = <Item>(items: Item[]) => [...new Set(items)];

const sortKeys = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

export const sortedJson = (value: unknown) => JSON.stringify(value, sortKeys);

/** Compares swarms, or parts of them, whatever the order of their keys. */
export const isSame = (a: unknown, b: unknown) => a === b || sortedJson(a) === sortedJson(b);
