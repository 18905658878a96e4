import { plural } from "@/lib/core/text";
import { finishedIterations } from "@/lib/tfw/attention";
import { inWords } from "@/lib/tfw/markdown/write";
import type { FileReview, Material } from "./material";
import { list, paragraph, section, strong } from "./nodes";

const distinct = (names: string[]) => inWords([...new Set(names)]);

function describeResult(review: FileReview | undefined) {
  if (!review) return "No review of the result is on record.";
  const { approvers, editors } = review;
  const what = editors.length ? "an earlier version of the result" : "the result";
  const passed = approvers.length
    ? `${distinct(approvers)} approved ${what}.`
    : `Nobody reviewed ${what}: it passed automatically.`;
  return editors.length ? `${passed} It was then changed by ${distinct(editors)}.` : passed;
}

function describeSteps(steps: (FileReview | undefined)[]) {
  const gated = steps.filter((step) => step !== undefined);
  if (!gated.length) return undefined;
  const approved = gated.filter(({ approvers }) => approvers.length);
  const counted = (count: number, words: string) =>
    count ? `${count > 1 && count === steps.length ? "all" : count} ${words}` : [];
  const parts = [
    counted(approved.length, `approved by ${distinct(approved.flatMap(({ approvers }) => approvers))}`),
    counted(gated.length - approved.length, "passed automatically"),
    counted(steps.length - gated.length, "with no review on record"),
    counted(gated.filter(({ editors }) => editors.length).length, "changed since"),
  ].flat();
  return `${plural(steps.length, "step")} led to it: ${inWords(parts)}.`;
}

function describeWork(result: FileReview | undefined, steps: (FileReview | undefined)[]) {
  const writers = [result, ...steps]
    .flatMap((review) => review?.writers ?? [])
    .map(({ name, isModel }) => (isModel ? `an AI model (${name})` : name));
  return [
    describeResult(result),
    describeSteps(steps),
    writers.length > 0 && `Written by ${distinct(writers)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Each finished round of research, since a verdict may stand from any of them, and a document swarm's answer. */
export function describeReview({ task, reviews }: Material) {
  const rounds = finishedIterations(task).map(({ number, resPath, stages }) => ({
    name: `Research, round ${number}`,
    words: describeWork(
      reviews.get(resPath ?? ""),
      stages.map(({ path }) => reviews.get(path)),
    ),
  }));
  const document = task.answer?.iteration === null ? task.answer : task.documentAnswer;
  if (document) {
    const result = reviews.get(document.path);
    const steps = [...reviews.values()].filter((step) => step !== result && step.runId === result?.runId);
    rounds.push({ name: "The separate answer", words: describeWork(result, steps) });
  }
  return section(
    "Who reviewed it",
    new Set(rounds.map(({ words }) => words)).size > 1
      ? list(rounds.map(({ name, words }) => paragraph(strong(`${name}.`), " ", words)))
      : paragraph(rounds.length > 1 && "The same holds for each round of research. ", rounds[0]?.words),
  );
}
