import type { UseCase } from "@/lib/api/operation";
import { db } from "@/lib/db/client";
import { findDocument } from "@/lib/documents/read-documents";
import { AppError } from "@/lib/errors";
import { loadTask, type LoadedTask } from "@/lib/tasks/load-task";
import { planPathOf } from "@/lib/tasks/new-task-files";
import { verdictAgainstHl } from "@/lib/tfw/attention";
import { upsertIteration } from "@/lib/tfw/edit/iterations";
import { addToSection } from "@/lib/tfw/edit/notes";
import { asMarkdown } from "@/lib/tfw/edit/text";
import { hintsIn } from "@/lib/tfw/read/guess-status";
import { statusOf } from "@/lib/tfw/read/status";
import { idsIn } from "@/lib/tfw/references";
import type { Hypothesis, TaskRecord } from "@/lib/tfw/types";
import { changeTask, type Draft } from "./change-task";
import type * as contracts from "./contracts";
import { writeVerdict } from "./edit-hypotheses";

/** Uses the suggested wording where it means the same as the verdict. Returns the ids of those that it changed. */
async function align(draft: Draft, hypotheses: Hypothesis[], wording = "") {
  const aligned: string[] = [];
  for (const hypothesis of hypotheses) {
    const verdict = verdictAgainstHl(hypothesis);
    if (!verdict) continue;
    await writeVerdict(draft, hypothesis, null, {
      label: statusOf(wording) === verdict.status ? wording : verdict.label,
      evidence: `see iteration ${verdict.iteration}`,
    });
    aligned.push(hypothesis.id);
  }
  return aligned;
}

export const alignHl: UseCase<typeof contracts.alignHl> = (context, input) =>
  changeTask(context, { ...input, previewed: input.basedOn }, async (draft) => {
    const ids = await align(
      draft,
      input.hypotheses?.map((id) => draft.hypothesis(id)) ?? draft.task.hypotheses,
    );
    return {
      type: "hl.updated",
      summary: `updated the HL of ${draft.task.key} with the verdicts on ${ids.join(", ")}`,
    };
  });

/** The hypotheses whose status a recommendation is about: it names them along with a status, and the HL lists them. */
function hypothesesOf(task: LoadedTask, iteration: number, { text }: TaskRecord) {
  const named = hintsIn(text.toLowerCase());
  const ids = idsIn(text);
  return task.hypotheses.filter(({ id, verdicts }) => {
    const verdict = verdicts.find((each) => each.iteration === iteration);
    return (
      ids.includes(id) &&
      verdicts[0]?.iteration === null &&
      verdict &&
      (named.includes(verdict.status) || /status|\bmark|статус|отмет/i.test(text))
    );
  });
}

/** Opens the note, and shows later that the recommendation was accepted. */
const markOf = (iteration: number, id: string) => `Iteration ${iteration}, update ${id}:`;

function requireUpdate(task: LoadedTask, input: { iteration: number; update: string }) {
  const update = task.iterations
    .find(({ number }) => number === input.iteration)
    ?.hlUpdates.find(({ id }) => id === input.update);
  if (update) return update;
  throw new AppError(
    "not_found",
    `Iteration ${input.iteration} of ${task.key} recommends no update ${input.update}.`,
  );
}

/** By iteration. They are in iterations.yaml; a board that was upgraded may also have some in its database. */
async function dismissedUpdates(task: LoadedTask) {
  const rows = await db().dismissedHlUpdate.findMany({ where: { taskId: task.id } });
  return (iteration: number) => [
    ...(task.iterations.find(({ number }) => number === iteration)?.dismissedUpdates ?? []),
    ...rows.flatMap((row) => (row.iteration === iteration ? row.update : [])),
  ];
}

export const listHlUpdates: UseCase<typeof contracts.listHlUpdates> = async ({ project }, input) => {
  const task = await loadTask(project.id, input.task);
  const hl = task.hlPath ? await findDocument(project.id, task.hlPath) : null;
  const dismissed = await dismissedUpdates(task);
  const items = task.iterations.flatMap(({ number: iteration, hlUpdates }) =>
    hlUpdates.map((update): contracts.HlUpdate => {
      const hypotheses = hypothesesOf(task, iteration, update);
      const applied =
        hypotheses.length > 0
          ? !hypotheses.some(verdictAgainstHl)
          : hl?.text.includes(markOf(iteration, update.id));
      const isDismissed = dismissed(iteration).includes(update.id);
      return {
        ...update,
        iteration,
        hypotheses: hypotheses.map(({ id }) => id),
        state: applied ? "applied" : isDismissed ? "dismissed" : "pending",
      };
    }),
  );
  return { items };
};

export const acceptHlUpdate: UseCase<typeof contracts.acceptHlUpdate> = (context, input) =>
  changeTask(context, { ...input, previewed: input.basedOn }, async (draft) => {
    const update = requireUpdate(draft.task, input);
    const hypotheses = hypothesesOf(draft.task, input.iteration, update);
    const mark = markOf(input.iteration, update.id);
    const section = /(?:§|section|раздел\p{L}*) ?(\d+(?:\.\d+)*)/iu.exec(
      `${update.category} ${update.text}`,
    )?.[1];
    const note = `> **${mark}** ${asMarkdown(input.note ?? update.text)}`;
    if (hypotheses.length > 0) await align(draft, hypotheses, /["“«](.+?)["”»]/.exec(update.text)?.[1]);
    else await draft.editHl((text) => (text.includes(mark) ? text : addToSection(text, section, note)));
    return {
      type: "hl.updated",
      summary: `accepted update ${update.id} of iteration ${input.iteration} into the HL of ${draft.task.key}`,
    };
  });

export const dismissHlUpdate: UseCase<typeof contracts.dismissHlUpdate> = async (context, input) => {
  await changeTask(context, input, async (draft) => {
    const { task } = draft;
    const { iteration, dismissed } = input;
    const { id } = requireUpdate(task, input);
    const ids = new Set((await dismissedUpdates(task))(iteration));
    if (dismissed) ids.add(id);
    else ids.delete(id);
    await db().dismissedHlUpdate.deleteMany({ where: { taskId: task.id, iteration } });
    const status = task.iterations.find(({ number }) => number === iteration)?.plannedStatus
      ? undefined
      : "complete";
    await draft.edit(planPathOf(task), (text) =>
      upsertIteration(text, { number: iteration, status, dismissedUpdates: [...ids] }),
    );
    return {
      type: dismissed ? "hl.dismissed" : "hl.restored",
      summary: `${dismissed ? "dismissed" : "brought back"} update ${id} of iteration ${iteration} of ${task.key}`,
    };
  });
  return {};
};
