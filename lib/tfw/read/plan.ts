import { isMap, isSeq } from "yaml";
import { leadingHypotheses } from "../ids";
import type { Plan } from "../types";
import { childOf, countOf, cutOffOf, entriesOf, readYaml, textOf, type Warn, type YamlNode } from "../yaml";

/** The entries of iterations.yaml, whether they are a list or a map by number, with or without `iterations:` above. */
export function planEntries(root: YamlNode) {
  const list = childOf(root, "iterations", "итерации") ?? (isSeq(root) ? root : undefined);
  return entriesOf(list).flatMap(([key, node], index) => {
    const number =
      countOf(childOf(node, "number", "iteration", "iter", "id", "n", "номер")) ?? countOf(key) ?? index + 1;
    return node ? { node, number } : [];
  });
}

/** A list, or the same on one line. An item with fields goes by its id. */
const wordsOf = (node: YamlNode) =>
  isSeq(node)
    ? node.items.flatMap((item) => textOf(childOf(item, "id") ?? entriesOf(item)[0]?.[0] ?? item) ?? [])
    : (textOf(node)?.split(/[,;\s]+/) ?? []);

const hypothesesOf = (node: YamlNode) => [
  ...new Set(wordsOf(node).flatMap((text) => leadingHypotheses(text.replaceAll(";", ","))?.ids ?? [])),
];

export function readPlan(text: string, warn: Warn): Plan {
  const { root, lineAt } = readYaml(text, warn);
  const stray =
    isMap(root) &&
    !childOf(root, "iterations", "итерации") &&
    root.items.find(({ value }) => isSeq(value) && value.items.some(isMap));
  if (stray)
    warn(lineAt(stray.key.range[0]), "This list is not read. Iterations go under the key iterations.");
  const seen = new Set<number>();
  const iterations = planEntries(root).flatMap(({ node, number }) => {
    const line = lineAt(node.range[0]);
    if (!isMap(node)) {
      warn(line, "This entry has no fields such as number and focus, so it is left out.");
      return [];
    }
    if (seen.has(number)) warn(line, `Iteration ${number} is listed twice. The later entry counts.`);
    seen.add(number);
    const focus = childOf(node, "focus", "фокус");
    const status = textOf(childOf(node, "status", "статус"));
    const resFile = textOf(childOf(node, "res_file", "res"));
    return {
      number,
      focus: textOf(focus)?.concat(cutOffOf(focus)) ?? null,
      hypotheses: hypothesesOf(childOf(node, "hypotheses", "hypothesis", "гипотезы")),
      status: status?.normalize("NFKC").toLowerCase().replace(/\.$/, "") ?? null,
      resFile: resFile?.replaceAll("\\", "/").replace(/^\.\//, "") ?? null,
      dismissedUpdates: wordsOf(childOf(node, "dismissed_updates")),
      line,
    };
  });
  return {
    minIterations: countOf(childOf(root, "min_iterations")),
    maxIterations: countOf(childOf(root, "max_iterations")),
    iterations,
  };
}
