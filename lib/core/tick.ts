import { setTimeout as sleep } from "node:timers/promises";

/*
 * Streamed text moves on in ticks, which all the streams of a process share. Each piece would otherwise cost as much as
 * a whole tick's worth does, and a model may send hundreds a second.
 */

const SHORTEST_MS = 50;
const LONGEST_MS = 400;
/** The most that storing streamed text may take of the database's time. */
const SHARE_OF_TIME = 1 / 8;

let coming: Promise<void> | undefined;
let last = 0;
let gapMs = SHORTEST_MS;

export const untilTick = () => (coming ??= tick());

async function tick(): Promise<void> {
  await sleep(Math.max(last + gapMs - performance.now(), 0));
  coming = undefined;
  last = performance.now();
}

/** Says how long it took to store a tick's text. On a busy board ticks come less often, and leave time for other work. */
export function paceTicks(workMs: number): void {
  gapMs = Math.min(Math.max(workMs / SHARE_OF_TIME, SHORTEST_MS), LONGEST_MS);
}
