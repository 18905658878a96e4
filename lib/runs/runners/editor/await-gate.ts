import { setTimeout as sleep } from "node:timers/promises";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { listen } from "@/lib/core/db/notify";
import { runTopic } from "@/lib/runs/log/topics";
import type * as contracts from "./contracts";
import { findRun } from "./find-run";
import { readGate, unmatched } from "./read-gate";

export async function awaitGate(
  { actor, project, signal }: ProjectContext,
  input: ArgsOf<typeof contracts.awaitGate>,
) {
  const run = await findRun({ ...input, projectId: project.id, reporterId: actor.userId });
  if (!run) return unmatched(project);

  const deadline = Date.now() + input.seconds * 1000;
  let changed = new AbortController();
  const stopListening = listen(runTopic(run), () => changed.abort());
  try {
    for (;;) {
      changed = new AbortController();
      const gate = await readGate(project, run, input.stage);
      const left = deadline - Date.now();
      if (gate.state !== "waiting" || left <= 0 || signal.aborted) return gate;
      await sleep(left, undefined, { signal: AbortSignal.any([signal, changed.signal]) }).catch(() => {});
    }
  } finally {
    stopListening();
  }
}
