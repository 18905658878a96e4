import { steps } from "@/lib/tfw/markdown/write";
import type { SwarmKind } from "@/lib/swarms/schema";

const FIND_TASK =
  "Find the task that the request names: a folder such as `tasks/T-7__cache/` or `workspace/YEAR/KEY/` with " +
  "an HL file in it. If several fit, ask. A new task follows the folders, keys and `status.md` of the " +
  "project's latest tasks, if it has any.";

/** How the coordinator finds the folder to write in and the material to hand over, TFW project or not. */
export const FINDING_THE_WORK: Record<SwarmKind, { steps: string; material: string }> = {
  research: {
    steps: steps([
      FIND_TASK,
      "If there is none, agree a title and a few testable hypotheses with the user. Create " +
        "`tasks/KEY__short_title/HL-KEY__short_title.md`, KEY being the next free key (`T-1` at first), with " +
        "the heading `# HL — KEY: Title`, the question, and under `## Hypotheses` a table with the columns " +
        "`#`, `Hypothesis` and `Status` (H1, H2 and so on, each `open`).",
      "Find the iteration. The latest one is finished if it has a RES file, or if `research/iterations.yaml` " +
        "calls it complete. Resume it if it is not. Otherwise take the next number, counting every earlier " +
        "iteration however its files are laid out. The work folder is the task's `research/iterN/`. Never " +
        "change an iteration that was finished before you began.",
      "Take the focus and hypotheses from the pending entry of `research/iterations.yaml`, else from the " +
        "request, else use every hypothesis that is still open. Ask before you pass `max_iterations` (4 if unset).",
    ]),
    material:
      "the task's key, the iteration's number, its focus and hypotheses, the HL, and earlier RES files",
  },
  review: {
    steps: steps([
      FIND_TASK,
      "The work folder is that task's, or the phase's if the request names one. Find its spec (TS) and its " +
        "result (RF) there. `REVIEW.md` takes the spec's suffix: for `TS__cache.md`, write `REVIEW__cache.md`. " +
        "A phase that has no folder of its own keeps its stage files in `review/PHASE/`.",
      "If there is no such task, ask the user what was promised and what was delivered, and use their answers " +
        "as spec and result. The work folder is then a new `tasks/KEY__short_title/`, KEY being the next free " +
        "key (`T-1` at first).",
      "If the review's own file is already there, this is the next round. Read that review, leave its files " +
        "as they are, and end each new file's name in the round's number: `REVIEW__cache__rev2.md`.",
    ]),
    material: "the task's key, the HL, the spec (TS) and the result (RF)",
  },
};
