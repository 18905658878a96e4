import { expect, test } from "vitest";
import { readProject } from "@/lib/tfw/read-project";
import { buildSpace } from "./build-space";
import { countSpace } from "./count-space";
import { matchSeveral } from "./match-several";

const alternatives = ["Local disk", "Memory", "Object store", "Read and write cache", "Memory, mirrored"];

test.each([
  ["Local disk / Memory", [0, 1]],
  ["Local disk, Object store or Read and write cache", [0, 2, 3]],
  ["A/C", [0, 2]],
  ["Memory, mirrored", undefined],
  ["Local disk, tape", undefined],
])("%s lists the alternatives %j", (written, expected) => {
  expect(matchSeveral(written, alternatives)).toEqual(expected);
});

test("a pair whose cell lists several alternatives rules out each of them", () => {
  const files = {
    "2_gather.md": `## Dimensions
| Dimension | Alt A | Alt B | Alt C |
| D1: Store | Local disk | Memory | Cloud |
| D2: Purge | By tag | By time | Never |`,
    "3_extract.md": `## Configuration Space
| Config | Store | Purge |
| C1 | Memory | Never |
| C2 | Cloud | Never |`,
    "4_challenge.md": `## Incompatible pairs
| Dimension A | Alternative | Dimension B | Alternative | Why incompatible |
| D1: Store | Local disk, Memory | D2: Purge | By tag / Never | It fills up |`,
  };
  const { tasks } = readProject(
    Object.entries(files).map(([name, text]) => ({
      path: `tasks/AB-1/research/iter1/${name}`,
      content: Buffer.from(text),
    })),
  );
  expect(countSpace(buildSpace(tasks[0].iterations[0]))).toMatchObject({
    combinations: "9",
    consistent: "5",
    configurations: [{ conflicts: [0] }, { conflicts: [] }],
  });
});
