import fs from "node:fs";
import { processTree } from "@/lib/testing/processes";

export const PARTS = ["database", "web", "worker", "commands"] as const;

/** Bytes of memory. The commands are `serve`, which only supervises, and any that is being measured. */
export type Footprint = Record<(typeof PARTS)[number], number>;

export const totalOf = (footprint: Footprint) => PARTS.reduce((sum, part) => sum + footprint[part], 0);

const partOf = (command: string) =>
  /^\S*postgres/.test(command)
    ? "database"
    : (PARTS.find((part) => command.includes(`dist/${part}.mjs`)) ?? "commands");

/** Its own pages and its share of shared ones. Only Linux tells this, and only while the process lives. */
function proportionalBytes(pid: number): number | undefined {
  try {
    return (
      Number(/^Pss: +(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0) * 1024
    );
  } catch {
    return undefined;
  }
}

/** Of these processes and their children. Resident sizes would count PostgreSQL's buffers once for each connection. */
export function memoryOf(roots: number[]): Footprint {
  const footprint = { database: 0, web: 0, worker: 0, commands: 0 };
  for (const { pid, command, residentBytes } of processTree(...roots))
    footprint[partOf(command)] += proportionalBytes(pid) ?? residentBytes;
  return footprint;
}

/** Samples it every second for as long as `work` lasts. */
export async function memoryDuring(roots: number[], work: Promise<unknown>): Promise<Footprint[]> {
  const samples = [memoryOf(roots)];
  const timer = setInterval(() => samples.push(memoryOf(roots)), 1000);
  await work.finally(() => clearInterval(timer));
  return samples;
}
