import type { ArgsOf } from "@/lib/api/contract";
import type { Context } from "@/lib/api/operation";
import type * as contracts from "./contracts";
import { announce, titleOf } from "./machine/announce";
import { changeRun } from "./machine/change-run";
import { acceptReply } from "./machine/replies";
import { getRun } from "./read-runs";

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
