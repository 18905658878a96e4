import { beforeEach, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { findDocument } from "@/lib/projects/documents/read-documents";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { projectWithTask } from "@/lib/testing/runs";
import * as swarms from "./contracts";
import { blankSwarm } from "./design/blank-swarm";
import { research } from "./presets/research";
import { review } from "./presets/review";
import { resolveSwarm } from "./resolve-swarm";
import { stringifySwarm } from "./stringify-swarm";

useDatabase();

const call = as();
let stored;
let project: string;

beforeEach(async () => {
  stored = await projectWithTask();
  project = stored.slug;
});

const text = (description: string, name = "audit") =>
  stringifySwarm({ ...blankSwarm(name, "research"), description });
const save = (description: string, baseVersion: number) =>
  call(swarms.saveSwarm, {
    project,
    swarm: "audit",
    source: text(description),
    baseVersion,
    note: description,
  });
const importFiles = (files: Record<string, string>) => stored.write(files, "import");

test("each save is a version that stays as it was, and a restore is one more", async () => {
  await save("one", 0);
  await save("two", 1);
  expect(await save("two", 2)).toMatchObject({ version: 2, changed: false });
  await call(swarms.restoreSwarmVersion, { project, swarm: "audit", version: 1, baseVersion: 2 });

  const first = await call(swarms.listSwarmVersions, { project, swarm: "audit", limit: 2 });
  const rest = await call(swarms.listSwarmVersions, {
    project,
    swarm: "audit",
    cursor: first.nextCursor ?? "",
  });
  expect([...first.items, ...rest.items].map(({ note }) => note)).toEqual([
    "Restored version 1",
    "two",
    "one",
  ]);
  expect((await resolveSwarm(stored, "audit", 2)).swarm.description).toBe("two");
  expect((await findDocument(stored.id, ".tfw/swarms/audit.yaml"))?.text).toBe(text("one"));
});

test("a save that is sent again gives the version that it made", async () => {
  await save("one", 0);
  await save("two", 1);
  expect(await save("two", 1)).toMatchObject({ version: 2, changed: false });
});

test("of two saves from one version, one wins and the other is a conflict", async () => {
  await save("one", 0);
  const results = await Promise.allSettled([save("mine", 1), save("theirs", 1)]);
  expect(results.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { code: "conflict", details: { version: 2 } } },
  ]);
  await expect(save("again", 0)).rejects.toThrow("already has a swarm audit");
});

test("a project's own swarm hides the preset until it is deleted, and its versions outlive it", async () => {
  await call(swarms.saveSwarm, {
    project,
    swarm: "research",
    source: text("ours", "research"),
    baseVersion: 0,
  });
  expect((await call(swarms.listSwarms, { project })).items).toMatchObject([
    { name: "research", version: 1 },
    ...["investigate", "compare", "draft", "review"].map((name) => ({ name, version: null })),
  ]);
  await expect(
    call(swarms.deleteSwarm, { project, swarm: "research", baseVersion: 0 }),
  ).rejects.toMatchObject({ code: "conflict" });
  await call(swarms.deleteSwarm, { project, swarm: "research" });
  expect(await resolveSwarm(stored, "research")).toEqual({ swarm: research, version: null });
  expect((await resolveSwarm(stored, "research", 1)).swarm.description).toBe("ours");
});

test("an imported file is a version; one that cannot be read is listed with its problem and does not run", async () => {
  await importFiles({
    ".tfw/swarms/audit.yml": text("imported"),
    ".tfw/swarms/other.yaml": text("misnamed"),
  });
  expect(await save("edited", 1)).toMatchObject({ version: 2 });
  expect((await call(swarms.listSwarms, { project })).items.slice(0, 2)).toMatchObject([
    { name: "audit", problem: null },
    { name: "other", problem: expect.stringContaining("Line 2: The swarm is named audit") },
  ]);
  await expect(resolveSwarm(stored, "other")).rejects.toThrow(".tfw/swarms/other.yaml:2:");
});

test("a file that cannot be read is not saved, but an eliminated configuration is", async () => {
  const input = { project, swarm: "audit", baseVersion: 0 };
  await expect(call(swarms.saveSwarm, { ...input, source: "version: 1\nname: audit\n" })).rejects.toThrow(
    "stages is missing",
  );
  const source = `${text("draft")}platforms: { codex: { mindset: task } }\n`;
  expect(await call(swarms.saveSwarm, { ...input, source })).toMatchObject({ version: 1 });
});

test("the library holds saved Mindsets, except those of projects that the caller cannot see", async () => {
  const source = text("secret").replace("name: Lead", "name: Insider");
  await call(swarms.saveSwarm, { project, swarm: "audit", source, baseVersion: 0 });
  await db().project.update({ where: { id: stored.id }, data: { restricted: true } });
  const roles = async (caller: typeof call) =>
    (await caller(swarms.listMindsets, {})).items.map(({ stage }) => stage.mindset.name);
  expect(await roles(call)).toEqual(expect.arrayContaining(["Insider", "Critic"]));
  expect(await roles(as({ role: "editor" }))).not.toContain("Insider");
});

test("a preview has the task's next iteration, with its latest stage files as inputs", async () => {
  await importFiles({
    "AGENTS.md": "Our rules",
    ".tfw/project_config.yaml": "tfw:\n  content_language: de\n",
    "tasks/T-1__cache/HL-T-1.md":
      "# HL\n\n## Hypotheses\n\n| # | Hypothesis | Status |\n|-|-|-|\n| H1 | Fast | open |\n| H2 | Cheap | open |\n",
    "tasks/T-1__cache/research/iterations.yaml":
      "iterations:\n  - { number: 1, status: complete }\n  - { number: 2, status: pending, focus: Money, hypotheses: [H2] }\n",
    "tasks/T-1__cache/research/iter1/gather.md": "Gathered once",
    "tasks/T-1__cache/research/iter1/challenge.md": "Challenged once",
    "tasks/T-1__cache/research/iter1/RES.md": "# RES\n\nConcluded once",
  });
  const { message } = await call(swarms.previewStage, {
    project,
    source: stringifySwarm(research),
    stage: "extract",
    task: "T-1",
  });
  for (const part of [
    "Our rules",
    "Gathered once",
    "Concluded once",
    "> Money",
    "H2 (open): Cheap",
    "German",
    "iter2/3_extract.md",
  ])
    expect(message).toContain(part);
  expect(message).not.toMatch(/Challenged once|H1 \(open\)/);
});

test("a review's preview has the spec and the result of the chosen phase", async () => {
  await importFiles({
    "tasks/T-1__cache/PhaseA/TS__PhaseA.md": "Spec A",
    "tasks/T-1__cache/PhaseA/RF__PhaseA.md": "Result A",
    "tasks/T-1__cache/PhaseB/TS__PhaseB.md": "Spec B",
  });
  const input = { project, source: stringifySwarm(review), stage: "map", task: "T-1" };
  const { message } = await call(swarms.previewStage, { ...input, phase: "PhaseA" });
  expect(message).toMatch(/Spec A[^]*Result A[^]*PhaseA\/review\/map\.md/);
  await expect(call(swarms.previewStage, { ...input, phase: "PhaseC" })).rejects.toThrow(
    "Its phases are phase-a, phase-b",
  );
});
