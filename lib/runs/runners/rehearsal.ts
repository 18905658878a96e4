import { setTimeout as sleep } from "node:timers/promises";
import { ModelError } from "@/lib/models/call/model-error";
import { definitionId } from "@/lib/swarms/instance-id";
import { REHEARSAL } from "../schemas";
import { loadSnapshot } from "../snapshot";
import type { Runner } from "./runner";

const PIECES = 60;
const PAUSE_MS = 30;

/** Plays a file that the task already has, slowly enough to be seen arriving. */
export const rehearsal: Runner = {
  id: REHEARSAL,
  async run({ runId, stage, signal, emit }) {
    const text = (await loadSnapshot(runId)).standIns.find(
      (file) => file.stage === definitionId(stage),
    )?.text;
    if (!text) throw new ModelError("The task has no file that could stand in for this stage's reply.");
    const size = Math.max(40, Math.ceil(text.length / PIECES));
    for (let at = 0; at < text.length; at += size) {
      emit({ type: "output", text: text.slice(at, at + size) });
      await sleep(PAUSE_MS, undefined, { signal });
    }
    return { text };
  },
};
