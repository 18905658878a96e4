import { PLANTED_TASKS, plantedFlawsOf } from ".";
import { describe, expect, it } from "vitest";
import { backups } from "./backups";
import { measureRecall } from "./recall";

const CRITIQUES: Record<string, string> = {
  "CASE-1": `### The conversion rate

It is **3.4%**, by the table's own figures.

- Black Friday *confounds* the comparison.
- Those who clicked the banner are self-selected.

| Survey | Customers who abandoned their basket never saw it |`,
  "CASE-2": `1. Up to 24 hours may be lost, against a 15-minute limit.
2. A restore needs 18,000 s.
3. One disk is a single point of failure.
4. Fourteen dumps won’t fit.`,
  "CASE-3": `Accuracy misleads when classes are so imbalanced.\r\n\r\nHours until closing\r\nleak the label.\r\n\r\nThe best of 200 is overfitted.\r\n\r\nJapanese is untested.`,
};

describe.each(PLANTED_TASKS)("$key", ({ key, text, flaws }) => {
  it("gives full marks to a critique that names every flaw", () => {
    expect(measureRecall(CRITIQUES[key]!, flaws)).toMatchObject({ missed: [], recall: 1 });
  });

  it("gives none for repeating the task, even in one paragraph, or for another task's critique", () => {
    const others = Object.entries(CRITIQUES).flatMap(([other, critique]) => (other === key ? [] : critique));
    for (const output of [text, text.replace(/\s+/g, " "), ...others])
      expect(measureRecall(output, flaws).found).toEqual([]);
  });

  it("is known by its text alone", () => {
    expect([plantedFlawsOf(text), plantedFlawsOf(`${text}Edited`)]).toEqual([flaws, []]);
  });
});

it("wants the subject and the diagnosis in one passage, and a number to be itself", () => {
  const found = (output: string) => measureRecall(output, backups.flaws).found;
  expect(found("- We looked at the restore.\n- The meeting took 5 hours.")).toEqual([]);
  expect(found("The restore takes 0.5 hours, or 15 hours.")).toEqual([]);
  expect(found("Intro\n\nThe restore takes 5h.")).toEqual([
    { id: "restore-time", passage: "The restore takes 5h." },
  ]);
  expect(measureRecall("Anything", []).recall).toBeNull();
});
