import type { Page } from "@playwright/test";
import { routes } from "@/lib/core/routes";
import { getSwarm, saveSwarm } from "@/lib/swarms/contracts";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { button, field, node, nodes, save } from "./support/designer";
import { pause } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

const SOURCE = stringifySwarm(readSwarm(smallSwarm()));

test("each tab keeps its own draft, whatever the other saves", async ({ page, context, project, board }) => {
  await board.api.call(saveSwarm, { project, swarm: "small", source: SOURCE, baseVersion: 0 });
  const open = async (tab: Page) => {
    await tab.goto(routes.swarm(project, "small"));
    return tab;
  };
  await open(page);
  await field(page, "Instructions").fill("Typed in the first tab.");

  const second = await open(await context.newPage());
  await expect(field(second, "Instructions")).toHaveValue("Do the work of look.");
  await field(second, "Role").fill("Second");
  await button(second, "Save").click();
  await save(second, "From the second tab");
  await second.reload();
  await expect(field(second, "Role")).toHaveValue("Second");
  await expect(second.getByText("Unsaved changes")).toBeHidden();

  await page.reload();
  await expect(field(page, "Instructions")).toHaveValue("Typed in the first tab.");
  await expect(page.getByText("Version 2 was saved while you were editing")).toBeVisible();

  // Once its tab has left, the draft goes to the next one that opens the swarm.
  await page.goto("about:blank");
  await second.reload();
  await button(second, "Resolve").click();
  await button(second, "Merge").click();
  await save(second, "Both");
  const { swarm } = await board.api.call(getSwarm, { project, swarm: "small" });
  expect(swarm?.stages[0]).toMatchObject({
    mindset: { name: "Second" },
    instructions: "Typed in the first tab.",
  });
});

test("what is typed while a save is under way stays a draft", async ({ page, project, board }) => {
  await board.api.call(saveSwarm, { project, swarm: "small", source: SOURCE, baseVersion: 0 });
  const saving = pause();
  await page.route("**/api/v1/projects/*/swarms/small", async (route) => {
    if (route.request().method() === "PUT") await saving.over;
    await route.continue();
  });
  await page.goto(routes.swarm(project, "small"));
  await field(page, "Role").fill("Saved");
  await button(page, "Save").click();
  await button(page, "Save version").click();
  await page.keyboard.press("Escape");
  await field(page, "Instructions").fill("Typed meanwhile.");
  saving.release();
  await expect(page.getByText("Saved version 2")).toBeVisible();
  await page.reload();
  await expect(field(page, "Instructions")).toHaveValue("Typed meanwhile.");
  await expect(button(page, "Resolve")).toBeHidden();
});

test("a draft that is continued in another tab leaves this one", async ({ page, context, project }) => {
  await page.goto(routes.swarm(project, "review"));
  await field(page, "Role").fill("Mine");
  const second = await context.newPage();
  await second.goto(routes.swarms(project));
  await button(second, "1 unsent").click();
  await button(second, "Continue here").click();
  await expect(field(second, "Role")).toHaveValue("Mine");
  await expect(field(page, "Role")).not.toHaveValue("Mine");
  await expect(page.getByText("Unsaved changes")).toBeHidden();
});

test("two people's edits are merged, and what clashes is asked", async ({ page, person, project, board }) => {
  await board.api.call(saveSwarm, { project, swarm: "small", source: SOURCE, baseVersion: 0 });
  const { page: theirs } = await person("editor");
  await page.goto(routes.swarm(project, "small"));
  await field(page, "Stage name").fill("survey");
  await field(page, "Role").fill("Mine");
  await field(page, "Checklist").fill("My check");

  await theirs.goto(`${routes.swarm(project, "small")}?view=yaml`);
  await field(theirs, "Swarm file").fill(SOURCE.replace("  - id: look", "  # Keep it cheap\n$&"));
  await theirs.getByRole("radio", { name: "Design" }).click();
  await field(theirs, "Role").fill("Theirs");
  await field(theirs, "Checklist").fill("Their check");
  await button(theirs, "Move Look later").click();
  await button(theirs, "Save").click();
  await save(theirs, "Theirs");

  await page.reload();
  await button(page, "Resolve").click();
  await expect(page.getByRole("heading", { name: /^You both changed/ })).toHaveText([
    /look › mindset › name/,
  ]);
  await expect(button(page, "Merge")).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Keep mine" }).click();
  await button(page, "Merge").click();
  await save(page, "Merged");
  await expect(nodes(page)).toHaveText([/Doubt/, /Survey.*Mine/, /Conclude/]);
  await node(page, "Survey").click();
  await expect(field(page, "Checklist")).toHaveValue("Their check\nMy check");
  const { source } = await board.api.call(getSwarm, { project, swarm: "small" });
  expect(source).toContain("  # Keep it cheap\n  - id: survey\n");
});

test("an import replaces, and a deletion removes, only the version that was shown", async ({
  page,
  project,
  board,
}) => {
  const input = { project, swarm: "small" };
  await board.api.call(saveSwarm, { ...input, source: SOURCE, baseVersion: 0 });
  const text = `# Agreed with legal\n${SOURCE.replace("name: small", "name:   'small'")}`;
  await page.goto(routes.swarms(project));
  await button(page, "Import").click();
  await page
    .getByLabel("Files to import")
    .setInputFiles({ name: "small.yaml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await button(page, "Continue").click();
  await expect(button(page, "Replace version 1")).toBeEnabled();

  const refetched = page.waitForResponse("**/swarms/small");
  await board.api.call(saveSwarm, { ...input, source: `${SOURCE}depth: deep\n`, baseVersion: 1 });
  await (await refetched).finished();
  await button(page, "Replace version 1").click();
  await expect(page.getByRole("dialog")).toContainText("depth: deep");
  await expectAccessible(page);
  await button(page, "Replace version 2").click();
  await expect(page).toHaveURL(new RegExp(routes.swarm(project, "small")));
  expect(await board.api.call(getSwarm, input)).toMatchObject({ version: 3, source: text });

  await page.goBack();
  await expect(page.getByRole("main")).toContainText("Version 3");
  await button(page, "More for small").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await board.api.call(saveSwarm, { ...input, source: SOURCE, baseVersion: 3 });
  await expect(page.locator("main")).toContainText("Version 4");
  await button(page, "Delete").click();
  await expect(page.getByRole("dialog")).toContainText("at version 4, and you saw version 3");
  await button(page, "Delete").click();
  await expect(page.locator("main")).not.toContainText("Version 4");
});
