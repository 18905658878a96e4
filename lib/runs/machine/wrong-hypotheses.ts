import type { TaskMaterial } from "@/lib/swarms/compose/types";
import { inWords } from "@/lib/tfw/markdown/write";
import type { HypothesisFact } from "@/lib/tfw/types";

const lettersOf = (statement: string) => statement.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * What is wrong with a result that judges other hypotheses in place of those in focus, or mixes up their ids.
 * One that judges all of them may add its own.
 */
export function wrongHypotheses(found: HypothesisFact[], inFocus: TaskMaterial["hypotheses"]): string[] {
  const judged = found.filter(({ verdict }) => verdict);
  const statements = new Map(inFocus.map(({ id, statement }) => [id, lettersOf(statement)]));
  const owners = new Map([...statements].map(([id, statement]) => [statement, id]));
  const judgedIds = new Set(judged.map(({ id }) => id));

  const others = [...judgedIds].filter((id) => !statements.has(id));
  const missing = [...statements.keys()].filter((id) => !judgedIds.has(id));
  const instead = `The verdicts are on ${inWords(others)}, not in focus, and there is none on ${inWords(missing)}. Judge each hypothesis in focus, under its own id.`;
  const mixedUp = judged.flatMap(({ id, statement }) => {
    const letters = lettersOf(statement);
    const owner = letters && statements.has(id) && statements.get(id) !== letters && owners.get(letters);
    return owner
      ? `The row of ${id} has the statement of ${owner}. Give each verdict its hypothesis's own id.`
      : [];
  });
  return [...(others.length && missing.length ? [instead] : []), ...mixedUp];
}
