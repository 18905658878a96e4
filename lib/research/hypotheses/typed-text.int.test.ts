import { expect, it } from "vitest";
import { createTask, getReport, getTask, updateTask } from "@/lib/projects/tasks/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { projectWith } from "@/lib/testing/sample-project";
import { addHypothesis, planIteration, recordVerdict } from "./contracts";

useDatabase();

it.each([
  "the benchmark confirmed it is slower | b \\| c \\",
  "<!-- hidden <b>bold</b> &amp; `tick",
  "](x) [link](y) ~~gone~~ **H9** ¶",
  'key: "value" # note, *alias {a: [b',
  "$& $1 '''; DROP TABLE --",
])("what is typed into a form comes back from the Markdown as typed, and adds nothing: %s", async (text) => {
  const call = as({ name: text });
  const project = await projectWith({
    "README.md": "## Task Board\n\n| ID | Task | Status |\n|---|---|---|\n",
  });
  const { key: task } = await call(createTask, { project, title: text, owner: text, hypotheses: [text] });
  await call(addHypothesis, { project, task, statement: text });
  await call(recordVerdict, { project, task, hypothesis: "H2", status: "refuted", evidence: text });
  await call(planIteration, { project, task, focus: `${text}\n- number: 7\n---` });
  await call(updateTask, { project, task, status: "RES" });

  expect(await call(getTask, { project, task })).toMatchObject({
    title: text,
    owner: text,
    hypotheses: [
      { statement: text, status: "open" },
      { statement: text, status: "refuted", verdicts: [{ evidence: text }] },
    ],
    iterations: [{ number: 1, focus: expect.stringContaining(text) }],
  });
  expect(await call(getReport, { project })).toMatchObject({ tasks: [{ key: task }], warnings: [] });
});
