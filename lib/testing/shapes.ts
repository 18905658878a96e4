import { expect } from "vitest";
import { getRun } from "@/lib/runs/contracts";
import { restClient } from "./api";
import type { ModelCall } from "./model-server/types";

/** Which of a small swarm's stages a call is for, whether its Mindset is in the system prompt or in a message. */
export const stageOf = ({ all }: ModelCall) =>
  [...all.matchAll(/You think as (\w+) does/g)].at(-1)?.[1]?.toLowerCase();

export const itemOf = ({ all }: ModelCall) => [...all.matchAll(/## Your item\n\n(.*)/g)].at(-1)?.[1];

/** Waits until the run's entry for a stage matches, and returns it. */
export async function stageBecomes(run: string, id: string, expected: object) {
  const read = async () => (await restClient().call(getRun, { run })).stages.find((stage) => stage.id === id);
  await expect.poll(read, { interval: 20 }).toMatchObject(expected);
  return read();
}
