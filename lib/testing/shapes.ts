import { expect } from "vitest";
import { getRun } from "@/lib/runs/contracts";
import { restClient } from "./api";

export { itemOf, stageOf } from "./small-swarm";

/** Waits until the run's entry for a stage matches, and returns it. */
export async function stageBecomes(run: string, id: string, expected: object) {
  const read = async () => (await restClient().call(getRun, { run })).stages.find((stage) => stage.id === id);
  await expect.poll(read, { interval: 50 }).toMatchObject(expected);
  return read();
}

/** Waits until the stage is at its gate, with these words in the reason. */
export const heldAtGate = (run: string, id: string, words: string) =>
  stageBecomes(run, id, { waitingFor: "gate", message: expect.stringContaining(words) });
