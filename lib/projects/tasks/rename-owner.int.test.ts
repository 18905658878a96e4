import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { removeMember, setProjectAccess, updateMe } from "@/lib/accounts/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask } from "@/lib/testing/runs";
import { updateTask } from "./contracts";

useDatabase();

const STATUS = "tasks/T-2__prices/status.md";

/** T-1 has no owner, and the files give T-2 to `owner`. */
async function projectOwnedBy(owner) {
  const project = await projectWithTask({ [STATUS]: `---\nlifecycle: RES\nowner: ${owner}\n---\n\nKept.\n` });
  return {
    ...project,
    assign: (name) => as()(updateTask, { project: project.slug, task: "T-1", owner: name }),
    owners: async () =>
      (await db().task.findMany({ where: { projectId: project.id }, orderBy: { key: "asc" } })).map(
        ({ owner }) => owner,
      ),
  };
}

test("a person's tasks follow each new name, in their files, whatever the person's role", async () => {
  const ada = await addPerson("Ada", "viewer");
  const project = await projectOwnedBy("Ada");
  await project.assign("Ada");
  // The second call still carries the first name, like a request from another tab.
  for (const name of ["Ada K", "Ada King"]) await ada.call(updateMe, { name });
  expect(await project.owners()).toEqual(["Ada King", "Ada King"]);
  expect(await project.read(STATUS)).toBe("---\nlifecycle: RES\nowner: Ada King\n---\n\nKept.\n");
});

test("passing through someone else's name does not take their tasks", async () => {
  const cy = await addPerson("Cy", "editor");
  const project = await projectOwnedBy("Bo");
  await project.assign("Cy");
  for (const name of ["Bo", "Cyril"]) await cy.call(updateMe, { name });
  expect(await project.owners()).toEqual(["Cyril", "Bo"]);
});

test("a former member of the same name keeps their tasks", async () => {
  const project = await projectOwnedBy("Di");
  await as()(removeMember, { id: (await addPerson("Di", "editor")).id });
  const di = await addPerson("Di", "editor");
  await project.assign("Di");
  await di.call(updateMe, { name: "Diana" });
  expect(await project.owners()).toEqual(["Diana", "Di"]);
});

test("in a project that they cannot see, only what was assigned to them on the board follows", async () => {
  const ed = await addPerson("Ed", "editor");
  const project = await projectOwnedBy("Ed");
  await project.assign("Ed");
  await as()(setProjectAccess, { project: project.slug, restricted: true, memberIds: [] });
  for (const name of ["Eddie", "Edward"]) await ed.call(updateMe, { name });
  expect(await project.owners()).toEqual(["Edward", "Ed"]);
});
