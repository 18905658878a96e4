import type { ArgsOf } from "@/lib/core/api/contract";
import type { Context } from "@/lib/core/api/operation";
import type * as contracts from "@/lib/runs/contracts";
import { announce, titleOf } from "@/lib/runs/machine/announce";
import { changeRun } from "@/lib/runs/machine/change-run";
import { acceptReply } from "@/lib/runs/machine/replies";
import { getRun } from "@/lib/runs/read-runs";

export async function submitReply(
  { actor }: Context,
  { run, stage, text, attempt }: ArgsOf<typeof contracts.submitReply>,
) {
  await changeRun(run, async (locked) => {
    const about = { stage: locked.stage(stage) };
    await announce(
      locked,
      actor,
      "reply.submitted",
      `gave the reply for ${titleOf(locked.row, about.stage)}`,
      about,
    );
    await acceptReply(locked, stage, { text, attempt, by: actor });
  });
  return getRun(run);
}
