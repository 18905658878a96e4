import { isDeepStrictEqual } from "node:util";
import type { UseCase } from "@/lib/core/api/operation";
import { AppError } from "@/lib/core/errors";
import { planPathOf } from "@/lib/projects/tasks/new-task-files";
import { loadProjectConfig } from "@/lib/projects/tasks/project-config";
import { newIterationsFile, upsertIteration } from "@/lib/tfw/edit/iterations";
import { unseen } from "./assert-seen";
import { changeTask } from "./change-task";
import type * as contracts from "./contracts";
import { nextIteration, planOf } from "./next-iteration";

export const planIteration: UseCase<typeof contracts.planIteration> = (
  context,
  { focus, reason, ...input },
) =>
  changeTask(context, input, async (draft) => {
    const { task } = draft;
    const next = nextIteration(task, await loadProjectConfig(task.projectId));
    const { number, waiting, minIterations, maxIterations } = next;
    if (input.basedOn) assertPlanSeen(planOf(next), input.basedOn);
    if (number > maxIterations && !waiting && !reason)
      throw new AppError(
        "invalid",
        `Iteration ${number} is past the maximum of ${maxIterations}. Give a reason to go on.`,
      );
    const hypotheses = [...new Set(input.hypotheses.map((id) => draft.hypothesis(id).id))];
    await draft.edit(planPathOf(task), (text) =>
      upsertIteration(text || newIterationsFile({ ...task, minIterations, maxIterations }), {
        number,
        focus,
        hypotheses,
        reason,
      }),
    );
    return {
      type: "iteration.planned",
      summary: `planned iteration ${number} of ${task.key}${reason ? `: ${reason}` : ""}`,
      number,
    };
  });

function assertPlanSeen(plan: contracts.SeenPlan, seen: contracts.SeenPlan): void {
  if (isDeepStrictEqual(plan, seen)) return;
  const { number, focus, hypotheses } = plan;
  const words = [focus, hypotheses.join(", ")].filter(Boolean).join(" — ");
  const news = [
    number !== seen.number && `The next iteration is now ${number}, not ${seen.number}.`,
    words ? `Its plan now reads: “${words}”.` : "It has no plan now.",
  ];
  throw unseen(news.filter(Boolean).join(" "), plan);
}
