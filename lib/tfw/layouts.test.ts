import { describe, expect, it } from "vitest";
import { locate } from "./locate";
import { readProjectConfig } from "./project-config";
import { readProject } from "./read-project";

const project = (files) =>
  readProject(Object.entries(files).map(([path, text]) => ({ path, content: Buffer.from(`${text}`) })));
const taskWith = (files, folder = "tasks/AB-4__tiles") =>
  project(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])))
    .tasks[0];

it("takes no daily note for a task", () => {
  const { tasks } = project({
    "daily/2025/20250102-080000_typo/task.md": "# A typo",
    "tasks/AB-1/daily/monday.md": "Notes",
  });
  expect(tasks.map(({ key }) => key)).toEqual(["AB-1"]);
});

it.each([
  ["HL__AB-4__map_tiles.md", "Map tiles"],
  ["HL-AB-4-map-tiles.md", "Map tiles"],
  ["HL — AB-4__map_tiles", "Map tiles"],
  ["HL — AB-4__map_tiles: Quicker maps", "Quicker maps"],
  ["HL.md", "Tiles"],
  ["HL — AB-4: README.md", "README.md"],
  ["HL — AB-4: _id in logs", "_id in logs"],
])("titles %s as %s", (heading, title) => {
  expect(taskWith({ "HL.md": `# ${heading}\n` }, "tasks/AB-4_tiles")?.title).toBe(title);
});

it.each([
  ["HL.md", "# HL\n\n> **Status**: 🟢 Complete", "DONE"],
  ["HL.md", "# HL\n\n> **Status**: ✅ COMPLETED (2025-01-02)", "DONE"],
  ["HL.md", "# HL\n\n> **Статус**: Завершено", "DONE"],
  ["HL.md", "# HL\n\n> **Status**: Complete but for the tests", "COMPLETE"],
  ["status.md", "status: finished", "DONE"],
  ["status.md", "lifecycle: COMPLETE", "DONE"],
])("reads %s with %j as %s", (name, text, status) => {
  expect(taskWith({ [name]: text })?.status).toBe(status);
});

it.each([
  ["AB.", "AB"],
  ["AB-", "AB"],
  ["MY-APP", "MY-APP"],
  ["A/B", null],
])("reads the prefix %s as %s, or warns", (written, prefix) => {
  const lines: number[] = [];
  const { taskPrefix } = readProjectConfig(`tfw:\n  task_prefix: ${written}\n`, (line) => lines.push(line));
  expect([taskPrefix, lines]).toEqual([prefix, prefix ? [] : [2]]);
});

describe("phases", () => {
  it.each([
    ["RF_AB-4.B__zoom.md", "phase-b"],
    ["RF__AB-4b__zoom.md", "phase-b"],
    ["RF__AB-4_B.md", "phase-b"],
    ["TS__B__zoom.md", "phase-b"],
    ["REVIEW__AB-4.2__zoom__rev2.md", "phase-2"],
    ["RF__AB-4__tiles.md", null],
    ["RF__AB-4__a_plan.md", null],
    ["RF__AB-41.md", null],
    ["REVIEW__AB-4__rev2.md", null],
    ["REVIEW__AB-4__v2.md", null],
    ["REVIEW__AB-4_r2.md", null],
  ])("%s belongs to %s", (name, phase) => {
    expect(locate(`tasks/AB-4__tiles/${name}`).phase).toBe(phase);
  });

  it("take a file by its title, and the last round of each kind", () => {
    const names = (phase) =>
      [phase.tsPath, phase.rfPath, phase.reviewPath].map((path) => path?.split("/").at(-1));
    const task = taskWith({
      "TS__PhaseA.md": "# TS",
      "TS__PhaseA__rev2.md": "# TS",
      "RF__zoom.md": "# RF — AB-4 / Phase A: Zoom",
      "REVIEW__PhaseA__a_longer_name.md": "Verdict: REVISE",
      "REVIEW__PhaseA__rev2.md": "Verdict: APPROVE",
    });
    expect(task?.phases).toMatchObject([{ id: "phase-a", reviewRounds: 2, reviewVerdict: "approve" }]);
    expect(task?.phases.map(names)).toEqual([
      ["TS__PhaseA__rev2.md", "RF__zoom.md", "REVIEW__PhaseA__rev2.md"],
    ]);
  });
});

it.each([
  ["", "DONE"],
  ["statuses: [TODO, COMPLETE, DONE]", "COMPLETE"],
])("with the configuration %j, reads COMPLETE on the Task Board as %s", (config, status) => {
  const board = "## Task Board\n\n| ID | Task | Status |\n|---|---|---|\n| AB-1 | Tiles | ✅ COMPLETE |\n";
  expect(project({ ".tfw/project_config.yaml": config, "README.md": board }).tasks[0]?.status).toBe(status);
});

describe("two folders with one key", () => {
  const table = (statement, status) =>
    `## Hypotheses\n\n| # | Hypothesis | Status |\n|---|---|---|\n| H1 | ${statement} | ${status} |\n`;
  const withTwin = (statement) =>
    project({
      "tasks/AB-1__tiles/HL.md": `# HL: Tiles\n\n${table("Tiles fit", "open")}`,
      "tasks/AB-1__tolls/HL.md": `# HL: Tolls\n\n${table(statement, "open")}`,
      "tasks/AB-1__tolls/research/iter1/RES.md": `# RES\n\n${table(statement, "refuted")}`,
    });

  it("do not give one task the verdicts of another", () => {
    const { tasks, warnings } = withTwin("Tolls pay");
    expect(tasks).toMatchObject([
      { title: "Tiles", hypotheses: [{ statement: "Tiles fit", status: "open" }] },
    ]);
    expect(warnings).toMatchObject([
      { file: "tasks/AB-1__tolls/HL.md", message: expect.stringContaining("not read") },
    ]);
  });

  it("are read together where they share a hypothesis", () => {
    expect(withTwin("Tiles fit").tasks[0]?.hypotheses).toMatchObject([{ status: "refuted" }]);
  });
});

it.each(["tasks/AB-1__cache", "tasks/cache", "tasks/backend/001-login", "tasks/swarms", "docs/AB-1"])(
  "whatever a document swarm writes in %s is that task's, and none of the method's files",
  (folder) => {
    const own = { ...locate(`${folder}/HL.md`), kind: "other" };
    for (const file of ["top-10__2/RES.md", "20260101/HL.md", "templates/a.md", "draft/AB-2/status.md"])
      expect(locate(`${folder}/swarms/${file}`)).toEqual({ ...own, taskFolder: folder });
  },
);

it("a group of tasks may be called swarms", () => {
  expect(locate("tasks/backend/swarms/AB-1__cache/HL.md")).toMatchObject({ taskKey: "AB-1", kind: "hl" });
});
