import type { DocumentFacts, Iteration, Warning } from "./types";

type Readings = Pick<DocumentFacts, "hypotheses" | "configurations">;

const LIST_IT = "List it under Surviving configurations or under Eliminated configurations.";

/** A warning for each verdict and outcome of a document that is not sure. */
export function guessWarnings(file: string, { hypotheses = [], configurations = [] }: Readings): Warning[] {
  const verdicts = hypotheses.flatMap(({ id, verdict, line }) => {
    if (!verdict || verdict.sure) return [];
    const wording = [...verdict.label].slice(0, 80).join("");
    const fault = verdict.status === "unknown" ? "names no status" : "gives only a guess at the status";
    const advice = "Under Status, write a plain word such as confirmed, partial, refuted or inconclusive.";
    return { file, line, message: `${id}: "${wording}" ${fault}. ${advice}` };
  });
  const outcomes = configurations.flatMap(({ id, outcome, sure, line }) => {
    const fault = outcome === "open" ? "its outcome cannot be made out" : `"${outcome}" is only a guess`;
    return sure ? [] : { file, line, message: `${id}: ${fault}. ${LIST_IT}` };
  });
  return [...verdicts, ...outcomes];
}

/** The guess that no single document makes, and so none has warned of: an elimination by being left out. */
export function omissionWarnings(iterations: Iteration[], warned: Warning[]): Warning[] {
  const places = new Set(warned.map(({ file, line }) => `${file}:${line}`));
  const fault = '"eliminated" is only a guess, since the list of survivors leaves it out.';
  return iterations
    .flatMap(({ configurations }) => configurations)
    .filter(({ sure, path, line }) => !sure && !places.has(`${path}:${line}`))
    .map(({ id, path, line }) => ({ file: path, line, message: `${id}: ${fault} ${LIST_IT}` }));
}
