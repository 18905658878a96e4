import fs from "node:fs";
import path from "node:path";

/** In ten tasks, however many there are. */
export const RARE_WORD = "zeppelin";
/** In every task. */
export const COMMON_WORD = "latency";

const SYLLABLES = "ba co di fu ga he ki lo mu ne po ra si tu ve wo".split(" ");
const WORDS_PER_TASK = 120;

/** The same on every run: made-up words, of which a few are frequent and most are rare, as in prose. */
export function describe(number: number): string {
  let seed = number * 7919;
  const words = Array.from({ length: WORDS_PER_TASK }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    const rank = Math.floor(65_536 ** (seed / 2_147_483_647));
    return [...rank.toString(16)].map((digit) => SYLLABLES[parseInt(digit, 16)]).join("");
  });
  return [COMMON_WORD, ...words, ...(number <= 1000 && number % 100 === 0 ? [RARE_WORD] : [])].join(" ");
}

export const makeTasks = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    number: index + 1,
    title: `Study ${index + 1}`,
    description: describe(index + 1),
  }));

export function writeFile(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** Each task has an HL with two hypotheses, and a RES with a verdict on each. */
export function writeProject(root: string, count: number): string {
  for (const { number, title, description } of makeTasks(count)) {
    const folder = path.join(root, "tasks", `T-${number}__study`);
    const hypotheses = (first: string, second: string) => `## Hypotheses

| # | Hypothesis | Status |
|---|---|---|
| H1 | Most reads repeat | ${first} |
| H2 | Stale answers do no harm | ${second} |
`;
    writeFile(
      path.join(folder, `HL-T-${number}__study.md`),
      `# HL — T-${number}: ${title}\n\n${description}\n\n${hypotheses("open", "open")}`,
    );
    writeFile(
      path.join(folder, "research/iter1/RES.md"),
      `# RES — T-${number}: ${title}\n\n${hypotheses("✅ confirmed", "❌ refuted")}`,
    );
  }
  return root;
}
