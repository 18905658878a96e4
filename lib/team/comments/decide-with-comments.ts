import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { peopleOf } from "@/lib/accounts/audience";
import type * as contracts from "@/lib/runs/contracts";
import { decideGate } from "@/lib/runs/gates/decide-gate";
import { announce, titleOf } from "@/lib/runs/machine/announce";
import { notesOf, type Decision } from "@/lib/runs/machine/gates";
import type { LockedRun } from "@/lib/runs/machine/locked-run";
import type { Stage } from "@/lib/runs/run-row";
import { mentionedIn } from "./mentions";
import { addThreadsOnce, planThreads } from "./post-comments";

/** A gate's decision as a reviewer sends it: with the comments that were held for it, and with mentions. */
export const decideWithComments: UseCase<typeof contracts.decideGate> = async (context, input) => {
  const held = await planThreads(context, input);
  return decideGate(context, input, async (run, stage, decision) => {
    await addThreadsOnce(context, held, { withDecision: true });
    await announceMentions(context, run, stage, decision);
  });
};

/** Each person is told once, with the note or the answer that names them. */
async function announceMentions(
  { actor, project }: ProjectContext,
  run: LockedRun,
  stage: Stage,
  decision: Decision,
) {
  const everyone = await peopleOf(project);
  const told: string[] = [];
  for (const { text } of notesOf(decision)) {
    const people = mentionedIn(text, everyone).filter(({ id }) => !told.includes(id));
    if (!people.length) continue;
    const summary = `mentioned ${people.map(({ name }) => name).join(", ")} at the gate of ${titleOf(run.row, stage)}`;
    const recipients = people.map(({ id }) => id);
    told.push(...recipients);
    await announce(run, actor, "comment.mentioned", summary, { stage, recipients, excerpt: text });
  }
}
