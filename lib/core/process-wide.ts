/** One value for the whole process, although Next.js loads a module once for each of its bundles. */
export function processWide<T>(name: string, create: () => T): T {
  const values = globalThis as Record<symbol, T | undefined>;
  return (values[Symbol.for(`swarmboard.${name}`)] ??= create());
}
