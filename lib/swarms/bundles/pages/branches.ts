import { outcomeLine } from "@/lib/swarms/branches";
import { FORMAT_RULES } from "@/lib/swarms/compose/assignment";
import { bullets, paragraphs, steps } from "@/lib/tfw/markdown/write";
import type { Plan } from "../plan";
import { code, codeList, table } from "./markdown";

/** What a coordinator is told of `outcomes`, `repeat` and `if`. Each part is there only if the swarm has it. */
export const branchSteps = (plan: Plan) => paragraphs(outcomes(plan), loops(plan), conditions(plan));

function outcomes({ stages }: Plan): string | undefined {
  const deciding = stages.flatMap(({ id, outcomes }) =>
    outcomes ? `${code(id)} ends with one of ${codeList(outcomes.map(outcomeLine))}.` : [],
  );
  if (!deciding.length) return undefined;
  return paragraphs(
    "## Outcomes",
    bullets(deciding),
    "Only the output's last line counts, and only if it says nothing else. If it is not one of these, have " +
      "the output repaired once. If it still is not, stop, whatever the stage's gate, and ask the user to " +
      "choose. Never infer an outcome.",
    "When the user chooses or overrules an outcome, add a sentence that says so to the output, and then their " +
      "outcome's line. Their notes go below that, under `## User Direction`. When you resume, " +
      "read the outcome from the last line above those notes.",
  );
}

function loops({ loops, stages }: Plan): string | undefined {
  if (!loops.length) return undefined;
  const hasItems = stages.some(({ each, loop }) => each && loop);
  return paragraphs(
    "## Loops",
    table(
      ["Each round runs", "Another round if", "Rounds in all"],
      loops.map((loop) => [
        loop.stages.join(", "),
        `${code(loop.to)} ends with ${code(loop.while)}`,
        `at most ${loop.max}`,
      ]),
    ),
    steps([
      "Run the round's stages and hold their gates as usual, but write no file yet. Keep each output, with " +
        "what the user said at its gate. Give it in full, not by path, to the stages of the loop that get it, " +
        "and show it whole at a gate that waits.",
      paragraphs(
        "In each further round, start every agent afresh. A stage also gets its own output of the round " +
          "before and the objection, which is the output that sent that round back, and nothing older. " +
          (hasItems ? "An item gets only its own earlier reply, if it has one. " : "") +
          "Say which round it is, and add:",
        bullets(
          loops.flatMap(({ to, stages: held }) => {
            const others = held.filter((id) => id !== to);
            return [
              others.length > 0 && `For ${codeList(others)}: “${FORMAT_RULES.nextRound(to)}”`,
              `For ${code(to)}: “${FORMAT_RULES.judgeAgain}”`,
            ];
          }),
        ),
      ),
      "If the last allowed round asks for another, stop, whatever the gate. The user grants one more round, " +
        "or chooses the outcome to go on with, which ends the loop.",
      "Once the loop has ended, write the files of its last round, in the stages' order, and of no other " +
        "round. Only then may a stage outside the loop use them.",
    ]),
    "When you resume, a loop has ended if its last stage has a file, whatever that file's outcome. Otherwise " +
      "start it at round 1, and take any file that its stages have as their output in that round.",
  );
}

function conditions({ stages }: Plan): string | undefined {
  const conditional = stages.flatMap(({ id, if: only }) =>
    only ? `${code(id)} runs only if ${code(only.stage)} ends with ${code(only.outcome)}.` : [],
  );
  if (!conditional.length) return undefined;
  return paragraphs(
    "## Skipped stages",
    bullets(conditional),
    "Wait for that outcome: from outside a loop, the last round's. Skip a stage if its condition does not " +
      "hold, if the stage that its condition names or that lists its items was skipped, or if all its inputs " +
      "were. A skipped stage has no file and no gate. Tell the user why, and tell any stage that would have " +
      "got its output.",
    "When you resume, work out from the files' outcomes what is skipped, before you look for a missing file.",
  );
}
