import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { deleteProject, listProjects } from "@/lib/projects/contracts";
import { getReport, getTask } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { projectWith } from "@/lib/testing/sample-project";
import { bootstrap } from "./bootstrap";

useDatabase();
const client = restClient();

test("the example is loaded once, and stays deleted", async () => {
  await Promise.all([bootstrap(), bootstrap()]);
  expect((await client.call(listProjects, {})).items).toMatchObject([{ slug: "example", isExample: true }]);
  const { tasks, warnings } = await client.call(getReport, { project: "example" });
  const [{ hypotheses, iterations }] = tasks;
  expect(warnings).toEqual([]);
  expect(hypotheses.map(({ verdicts }) => verdicts.at(-1).status).join(" ")).toBe(
    "partial confirmed confirmed refuted confirmed refined confirmed refuted confirmed",
  );
  const survivors = iterations[0].configurations.filter(({ outcome }) => outcome === "survived");
  expect(survivors.map(({ id }) => id)).toEqual(["C2", "C4", "C7", "C9"]);

  await client.call(deleteProject, { project: "example" });
  await bootstrap();
  expect((await client.call(listProjects, {})).items).toEqual([]);
});

test("documents that an older parser read are read again, and their tasks do not count as updated", async () => {
  const project = await projectWith();
  const before = await client.call(getTask, { project, task: "AB-1" });
  await db().document.updateMany({ data: { parserVersion: 0, facts: { kind: "other", warnings: [] } } });
  await bootstrap();
  expect(await client.call(getTask, { project, task: "AB-1" })).toEqual(before);
});
