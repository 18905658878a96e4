import { expect, test } from "vitest";
import { SYSTEM } from "@/lib/core/actor";
import { deleteDocuments } from "@/lib/projects/documents/write-documents";
import { decideGate } from "@/lib/runs/contracts";
import { previewStage } from "@/lib/swarms/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { acceptFact, listAcceptedFacts, withdrawFact } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const call = as();
const FACT = "The price service answers in 90 ms";
const [RES, DECISION, ACCEPTED] = ["research/iter1/RES.md", "DECISION.md", "ACCEPTED.md"].map(
  (name) => `tasks/T-2/${name}`,
);
const res = (fact) =>
  `# RES\n\n## Answer\n\nA proposal to cache prices.\n\n## Fact Candidates\n\n| # | Candidate |\n|-|-|\n| FC1 | ${fact} |\n| FC2 | The price cache is a rumour |\n`;
const FILES = {
  "tasks/T-2/HL-T-2.md": "# HL — T-2: Scaling the price service\n",
  [RES]: res(FACT),
  [DECISION]:
    "---\nby: Ada\nrevisit: 2020-01-01\n---\n\n# Decision — T-2\n\nNo price is cached for over a minute.\n",
  "tasks/T-3/HL-T-3.md": "# HL — T-3: A font for the logo\n",
  "tasks/T-3/DECISION.md": "# Decision — T-3\n\nWe take Garamond.\n",
};

async function setUp(files = FILES) {
  const project = await projectWithTask(files);
  const task = { project: project.slug, task: "T-2" };
  const preview = () =>
    call(previewStage, { project: project.slug, task: "T-1", source: smallSwarm(), stage: "look" });
  return {
    project,
    task,
    preview,
    accept: (text = FACT) => call(acceptFact, { ...task, iteration: 1, id: "FC1", text }),
    told: async () => (await preview()).items.filter(({ kind }) => kind === "memory"),
  };
}

test("agents are told of related decisions and accepted facts, as they were at the start, and of nothing else", async () => {
  model.script = () => ["Done."];
  await projectWithTask({ ...FILES, [DECISION]: "# Decision\n\nAnother project's price service cache.\n" });
  const { project, task, accept, preview, told } = await setUp();
  await accept();
  const { message } = await preview();
  expect(message).toMatch(/Decided by "Ada"[^]*due to be revisited[^]*over a minute/);
  expect(message).toMatch(/Accepted by "Tester"[^]*90 ms/);
  expect(message).not.toMatch(/rumour|A proposal|Garamond|Another project/);

  const run = await project.startSmall({ stages: ["look", "doubt"], each: { look: { gate: "human" } } });
  await reach(run, "waiting");
  await call(withdrawFact, { ...task, text: FACT });
  await project.write({ [DECISION]: "# Decision\n\nPrices are never cached.\n" });
  await call(decideGate, { run, stage: "look", decision: "approve" });
  await reach(run, "done");
  expect(model.calls[1].all).toContain("90 ms");
  const { context } = (await viewOf(run)).stages[1].attempts[0];
  const paths = context.flatMap(({ kind, path }) => (kind === "memory" ? path : []));
  expect(paths.sort()).toEqual([ACCEPTED, DECISION]);

  expect(await told()).toMatchObject([
    { source: "Decision on T-2", text: expect.stringContaining("never cached") },
  ]);
  await deleteDocuments(project, [DECISION], SYSTEM);
  expect(await told()).toEqual([]);
});

test("an acceptance covers the words that were read, is made once, and travels with the files", async () => {
  const { project, task, accept } = await setUp();
  await expect(accept("Other words")).rejects.toMatchObject({ code: "conflict" });
  await Promise.all([accept(), accept()]);
  await project.write({ [RES]: res("The price service never answers") }, "run");
  const { items } = await call(listAcceptedFacts, task);
  expect(items).toMatchObject([{ text: FACT, from: "FC1 of iteration 1", by: "Tester", path: ACCEPTED }]);

  const content = await project.read(ACCEPTED);
  await expect(project.write({ [ACCEPTED]: `${content}\n` }, "run")).rejects.toThrow(/only people/);
  const copy = await setUp({ ...FILES, [ACCEPTED]: content });
  expect((await call(listAcceptedFacts, copy.task)).items).toEqual(items);
});
