import fs from "node:fs";
import { expect, it } from "vitest";
import { readProject } from "./read-project";

// structures.txt explains its own format.
const [, ...cases] = fs.readFileSync(new URL("structures.txt", import.meta.url), "utf8").split(/^=== /m);

const PATHS = {
  hl: "HL.md",
  res: "research/iter1/RES.md",
  res2: "research/iter2/RES.md",
  gather: "research/iter1/2_gather.md",
  extract: "research/iter1/3_extract.md",
  challenge: "research/iter1/4_challenge.md",
};

function toFile(written) {
  const [name, ...lines] = written.split("\n");
  const path = name.startsWith("/") ? name.slice(1) : `tasks/AB-1__x/${PATHS[name] ?? name}`;
  return { path, content: Buffer.from(lines.join("\n")) };
}

const ofVerdict = ({ iteration, status, sure }) =>
  (iteration === 1 ? "" : `${iteration ?? "hl"}:`) + status + (sure ? "" : "~");
const ofHypothesis = ({ id, statement, verdicts }) =>
  `${id}${statement ? "" : "?"}=${verdicts.map(ofVerdict)}`;
const ofConfiguration = ({ id, outcome, sure, reason, choices }) =>
  id +
  { open: `.${choices.length}`, survived: "+", eliminated: reason ? "-" : "-?" }[outcome] +
  (sure ? "" : "~");
const ofIteration = ({ decisions, questions, dimensions, configurations, pairs, recommendation }) => [
  ...[...decisions, ...questions].map(({ id }) => id),
  ...dimensions.map(({ id, alternatives }) => `${id}x${alternatives.length}`),
  ...configurations.map(ofConfiguration),
  pairs.length && `pairs${pairs.length}`,
  recommendation?.outcome,
];
const ofTask = ({ key, hypotheses, iterations }) => [
  key !== "AB-1" && `[${key}]`,
  ...hypotheses.map(ofHypothesis),
  ...iterations.flatMap(ofIteration),
];

it.each(cases.map((text) => [text.split("\n")[0], text]))("reads %s", (_, text) => {
  const [files, expected] = text.split(/^==>/m);
  const { tasks, warnings } = readProject(files.split(/^@@ /m).slice(1).map(toFile));
  const reading = [...tasks.flatMap(ofTask), ...warnings.map(({ line }) => `!${line}`)];
  expect(reading.filter(Boolean).join(" ")).toBe(expected.trim());
});
