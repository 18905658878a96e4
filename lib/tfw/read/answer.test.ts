import { describe, expect, it } from "vitest";
import { readProject } from "../read-project";

const taskOf = (files) =>
  readProject(
    Object.entries(files).map(([name, text]) => ({ path: `tasks/T-1/${name}`, content: Buffer.from(text) })),
  ).tasks[0];
const withRes = (text) => taskOf({ "research/iter1/RES.md": `# RES — T-1\n\n${text}` });

const ANSWER = `- **Recommendation:** Move to **PostgreSQL** [S1: "one store is enough"].
- **How sure:** Medium.
- **Why:**
  - One store.
  - It is fast enough.
- **What would change it:** Over 5,000 jobs a second.

| Option | Cost | Speed |
|---|---|---|
| PostgreSQL | low | enough |
| Redis | high | best |`;

describe("a task's answer", () => {
  it("is the Answer section, whole and in parts", () => {
    expect(withRes(`## Answer\n\n${ANSWER}\n\n## Conclusion\n\nIt was hard.\n`).answer).toMatchObject({
      from: "answer",
      iteration: 1,
      text: ANSWER,
      line: 5,
      summary: "Move to PostgreSQL.",
      confidence: "Medium.",
      why: "- One store.\n- It is fast enough.",
      wouldChange: "Over 5,000 jobs a second.",
      options: {
        header: ["Option", "Cost", "Speed"],
        rows: [
          ["PostgreSQL", "low", "enough"],
          ["Redis", "high", "best"],
        ],
      },
    });
  });

  it.each([
    ["## 1. The answer\r\n\r\nStay.\r\n", "answer"],
    ["## Answer: Stay.\n\nIt is cheap.\n", "answer"],
    ["## Answer\n\n### Recommendation\n\nStay.\n\n### Why\n\nIt is cheap.\n", "answer"],
    ["## I. Answer and recommendation\n\nStay.\n", "answer"],
    ["## Ответ на вопрос\n\n- **Рекомендация:** Stay.\n- **Оговорка:** Мало данных.\n", "answer"],
    ["## Answer: Should we move?\n\nStay.\n", "answer"],
    ["## Answer — Iteration 2\n\nStay.\n", "answer"],
    ["## Answer\n\n**Question:** Should we move?\n\nStay.\n", "answer"],
    ["## Answer\n\n1. **Recommendation (C3):** Stay.\n2. **How sure we are:** Low.\n", "answer"],
    ["## Answer\n\n> **Recommended option:** Stay.\n> **Caveat:** Few data.\n", "answer"],
    ["## Answer\n\n```mermaid\ngraph TD\n\nA --> B\n```\n\n<!-- short -->\n\nStay.\n", "answer"],
    ["# Answer\n\n## Recommendation\n\nStay.\n\n## Why\n\nIt is cheap.\n", "answer"],
    ["## Conclusions and next steps\n\nStay.\n", "conclusion"],
    ["## Ответ\n\n**Рекомендация:** Stay.\n", "answer"],
    [
      "## Answer\n\n- **Recommendation:** {what to do}\n- **Why:** {why}\n\n## Conclusion\n\nStay.\n",
      "conclusion",
    ],
    [
      "## Open Questions\n\n### Answer\n\nYes.\n\n## Conclusion\n\nStay.\n\n---\n\n*RES | 2026*\n",
      "conclusion",
    ],
  ])("is read from %j", (text, from) => {
    expect(withRes(text).answer).toMatchObject({ from, summary: "Stay." });
  });

  it("may be a bare no, or only tables", () => {
    expect(withRes("## Ответ\n\nНет.\n").answer.summary).toBe("Нет.");
    const options = "| Option | Cost |\n|-|-|\n| Redis | high |\n";
    expect(withRes(`## Answer\n\n${options}`).answer.summary).toBe("See the table.");
    const parts = "| | |\n|-|-|\n| **Recommendation** | Stay. |\n| **How sure** | Low. |\n";
    expect(withRes(`## Answer\n\n${parts}\n${options}`).answer).toMatchObject({
      summary: "Stay.",
      confidence: "Low.",
      options: { rows: [["Redis", "high"]] },
    });
  });

  it.each([
    "# Queues\n\n> **Date**: 2026-06-15\n\n---\n\nMove.\n",
    "# Queues\n\n## Kafka\n\n**Recommendation:** Avoid it.\n\n## Answer\n\nMove.\n",
  ])("is not a document's header or an aside: %j", (text) => {
    expect(taskOf({ "ANSWER.md": text }).answer.summary).toBe("Move.");
  });

  it("is not taken for the recommendation on further research", () => {
    const [iteration] = withRes("## Answer\n\n**Recommendation:** Blocked queues need Redis.\n").iterations;
    expect(iteration.recommendation).toBeNull();
  });

  it("is never an earlier iteration's, or a stage's conclusion", () => {
    const task = taskOf({
      "research/iter1/RES.md": "# RES\n\n## Answer\n\nStay.\n",
      "research/iter2/RES.md": "# RES\n\n## Gather\n\n### Conclusion\n\nMuch was found.\n",
    });
    expect(task.answer).toBeNull();
    expect(task.iterations.map(({ answerSummary }) => answerSummary)).toEqual(["Stay.", null]);
  });

  it("is ANSWER.md until there is a RES, without what was said at its gate", () => {
    const files = { "ANSWER.md": "# Queues\n\n## Answer\n\nMove.\n\n## User Direction\n\n> Fine.\n" };
    const written = { from: "document", iteration: null, text: "## Answer\n\nMove.", summary: "Move." };
    expect(taskOf(files)).toMatchObject({ answer: written, documentAnswer: null });
    expect(taskOf({ ...files, "RES.md": "# RES\n\n## Conclusion\n\nStay.\n" })).toMatchObject({
      answer: { text: "Stay." },
      documentAnswer: written,
    });
  });
});
