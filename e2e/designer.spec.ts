import type { Locator, Page } from "@playwright/test";
import { routes } from "@/lib/core/routes";
import { getSwarm, saveSwarm } from "@/lib/swarms/contracts";
import { createTask, getTask } from "@/lib/projects/tasks/contracts";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { button, field, node, nodes, save } from "./support/designer";
import { expect, expectAccessible, test } from "./support/test";

async function drag(page: Page, from: Locator, to: Locator, dx = 0) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = (await to.boundingBox())!;
  await page.mouse.move(x + width / 2 + dx, y + height / 2, { steps: 8 });
  await page.mouse.up();
}

test("a swarm is built from nothing, tried on a task and saved", async ({ page, project, board, model }) => {
  const { key: task } = await board.api.call(createTask, {
    project,
    title: "Cache",
    hypotheses: ["Reads repeat"],
  });
  await page.goto(routes.swarms(project));
  await button(page, "New swarm").click();
  await field(page, "Name").fill("Threat model");
  await page.getByLabel("Start from").selectOption({ label: "Nothing: an empty research swarm" });
  await button(page, "Create").click();

  await button(page, "Add stage").click();
  await page.getByRole("button", { name: /^Explorer/ }).click();
  await button(page, "Add stage").click();
  await button(page, "Write my own").click();
  await button(page, "Save").click();
  await expect(page.getByText("directive must not be empty")).toBeVisible();

  await field(page, "Stage name").fill("attack");
  await field(page, "Role").fill("Intruder");
  await field(page, "Directive").fill("You want in.");
  await field(page, "Instructions").fill("List the ways in.");
  await expect(nodes(page)).toHaveText([/Gather/, /Attack.*Intruder.*2_attack.md/, /Conclude/]);
  await page.getByRole("tab", { name: "Context" }).click();
  await expect(page.getByRole("list", { name: "Context" })).toContainText(`HL-${task}`);
  await page.getByRole("tab", { name: "Prompt" }).click();
  await expect(page.getByText("3 words · budget 100–150")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Try this stage").click();
  await button(page, "Run it").click();
  await expect(page.getByRole("dialog")).toContainText("This is the first draft of 2_attack.md");
  expect(model.calls.map(({ system }) => system)).toEqual([expect.stringContaining("You want in.")]);
  expect((await board.api.call(getTask, { project, task })).iterations).toEqual([]);
  await button(page, "Back to the designer").click();

  await button(page, "Save").click();
  await save(page, "First cut");
  const { version, swarm } = await board.api.call(getSwarm, { project, swarm: "threat-model" });
  expect([version, swarm?.stages.map(({ id }) => id)]).toEqual([2, ["gather", "attack", "conclude"]]);
});

test("the graph works by keyboard and by mouse, and a problem's button fixes what it reports", async ({
  page,
  project,
  board,
}) => {
  await board.api.call(saveSwarm, { project, swarm: "small", source: smallSwarm(), baseVersion: 0 });
  await page.goto(routes.swarm(project, "small"));
  await node(page, "Look").focus();
  await page.keyboard.press("ArrowRight");
  await expect(node(page, "Doubt")).toBeFocused();
  await page.keyboard.press("Shift+ArrowLeft");
  await expect(nodes(page)).toHaveText([/Doubt/, /Look/, /Conclude/]);
  await page.keyboard.press("Delete");
  await expect(node(page, "Look")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(nodes(page)).toHaveText([/Doubt/, /Look/, /Conclude/]);

  await drag(page, node(page, "Doubt"), node(page, "Look"), 100);
  await expect(nodes(page)).toHaveText([/Look/, /Doubt/, /Conclude/]);
  await expect(page.getByText("Unsaved changes")).toBeHidden();

  await node(page, "Look").click();
  await page.getByRole("checkbox", { name: "Doubt" }).click();
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("No stage in this cycle can run");
  await button(page, "Remove Doubt from its inputs").click();
  await expect(page.getByText("No problems")).toBeVisible();

  await page.getByRole("tab", { name: "Bundle" }).click();
  await node(page, "Doubt").click();
  await expect(page.getByRole("region", { name: "small-doubt.md" })).toContainText("as DOUBT does");

  await page.getByRole("tab", { name: "Platforms" }).click();
  const fix = page.getByRole("button", { name: /^Use a custom agent/ });
  for (const eliminated of ["C8", "C6", "C5"]) {
    await button(page, `Use ${eliminated}`).click();
    await expect(fix).toBeInViewport({ ratio: 1 });
    await fix.click();
  }
  await page.getByRole("group").getByLabel("Project rules").selectOption("inherited");
  await expect(fix).toBeInViewport({ ratio: 1 });
  await button(page, "Use C5").click();
  await page.getByRole("tab", { name: "Bundle" }).click();
  await expect(page.getByText("cannot be exported for Claude Code")).toBeVisible();
  await fix.click();
  await expect(page.getByRole("region", { name: "small-doubt.md" })).toBeVisible();
});

test("a fan-out and a loop are designed, tried, and shown whole on a phone", async ({
  page,
  project,
  board,
  model,
}) => {
  await board.api.call(createTask, { project, title: "Cache" });
  const source = smallSwarm({ kind: "document", stages: ["plan", "probe", "draft", "judge", "polish"] });
  await board.api.call(saveSwarm, { project, swarm: "small", source, baseVersion: 0 });
  await page.goto(routes.swarm(project, "small"));
  const graph = page.getByRole("region", { name: "Stage graph" });

  await node(page, "Probe").click();
  await page.getByLabel("How many agents").selectOption("One for each item that Plan lists");
  await page.getByLabel("Section with the list").fill("Leads");
  await expect(node(page, "Probe")).toContainText("For each of Leads");
  await button(page, "Try this stage").click();
  await field(page, "Sample item").fill("Redis");
  await button(page, "Run it").click();
  await expect(page.getByRole("dialog")).toContainText("This is the first draft");
  expect(model.calls.map(({ all }) => all)).toEqual([expect.stringContaining("## Your item\n\nRedis")]);
  await button(page, "Back to the designer").click();
  await page.getByRole("tab", { name: "Problems" }).click();
  await button(page, "Add Leads to the required sections of Plan").click();

  const handle = (id: string, type: string) => page.locator(`.react-flow__handle.${type}[data-nodeid=${id}]`);
  await drag(page, handle("judge", "source"), handle("draft", "target"));
  await button(page, "Make the loop").click();
  await expect(graph).toContainText("REVISE· up to 3 rounds");
  await page.keyboard.press("l");
  await page.getByRole("dialog").getByLabel("At most").selectOption("2 rounds");
  await button(page, "Change the loop").click();

  await node(page, "Polish").click();
  await page.getByLabel("Condition").selectOption("Runs only if Judge ends with APPROVE");
  await node(page, "Judge").first().click();
  await field(page, "Outcomes").clear();
  await field(page, "Outcomes").pressSequentially("ok\nagain");
  await expect(node(page, "Polish")).toContainText("If Judge: OK");
  await expect(page.getByText("No problems")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Save").click();
  await save(page, "");
  expect((await board.api.call(getSwarm, { project, swarm: "small" })).swarm?.stages).toMatchObject([
    { sections: ["Leads"] },
    { each: { stage: "plan", section: "Leads" } },
    {},
    { outcomes: ["OK", "AGAIN"], repeat: { from: "draft", while: "AGAIN", max: 2 } },
    { if: { stage: "judge", outcome: "OK" } },
  ]);

  await page.setViewportSize({ width: 390, height: 844 });
  await graph.scrollIntoViewIfNeeded();
  for (const stage of await nodes(page).all()) await expect(stage).toBeInViewport({ ratio: 0.99 });
});

test("parallel stages all show and stay parallel, and stray keys change nothing", async ({
  page,
  project,
  board,
}) => {
  const branches = ["one", "two", "three", "four", "five", "six", "seven"];
  const each = Object.fromEntries(branches.map((id) => [id, id === "one" ? {} : { inputs: ["plan"] }]));
  const source = smallSwarm({ stages: ["plan", ...branches, "conclude"], each, limits: { tokens: 500 } });
  await board.api.call(saveSwarm, { project, swarm: "small", source, baseVersion: 0 });
  await page.goto(routes.swarm(project, "small"));
  for (const title of ["One", "Seven"]) await expect(node(page, title)).toBeInViewport({ ratio: 1 });

  await node(page, "One").click();
  await field(page, "Stage name").clear();
  await field(page, "Stage name").pressSequentially("three");
  await page.getByRole("checkbox", { name: "Two" }).focus();
  await expect(page.getByText("It is another stage's, so the stage is still called One.")).toBeVisible();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(nodes(page)).toHaveCount(9);
  await expect(page.getByText("Unsaved changes")).toBeHidden();

  await button(page, "Move One later").click();
  await expect(nodes(page).nth(2)).toContainText("One");
  await expect(page.getByRole("checkbox", { name: "Two" })).not.toBeChecked();
  await button(page, "Duplicate One").click();
  await expect(page.getByRole("checkbox", { name: "Plan" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "One", exact: true })).not.toBeChecked();

  await page.getByRole("tab", { name: "Whole swarm" }).click();
  await field(page, "Pause a run at this many tokens").fill("500e");
  await field(page, "Files a stage may read").fill("1.5");
  await expect(page.getByText("It must be a number.")).toBeVisible();
  await expect(page.getByText("It must be a whole number.")).toBeVisible();
});

test("a draft survives a reload, a stale save is merged, and a version is restored", async ({
  page,
  project,
  board,
}) => {
  await page.goto(routes.swarm(project, "review"));
  await field(page, "Role").fill("Mine");
  await field(page, "Test").fill("My question?");
  await page.reload();
  await expect(field(page, "Role")).toHaveValue("Mine");

  const { swarm } = await board.api.call(getSwarm, { project, swarm: "review" });
  swarm!.stages[0]!.mindset.name = "Theirs";
  await board.api.call(saveSwarm, {
    project,
    swarm: "review",
    source: JSON.stringify(swarm),
    baseVersion: 0,
  });
  await button(page, "Save").click();
  // Unless the page has heard of the other save already, it finds out by trying.
  await page.getByRole("button", { name: /^(Save version|Merge)$/ }).waitFor();
  if (await button(page, "Save version").isVisible()) await button(page, "Save version").click();
  await button(page, "Discard my changes").click();
  await button(page, "Undo").click();
  await button(page, "Resolve").click();
  await page.getByRole("radio", { name: "Take theirs" }).click();
  await button(page, "Merge").click();
  await save(page, "Merged");
  await expect(field(page, "Role")).toHaveValue("Theirs");
  await expect(field(page, "Test")).toHaveValue("My question?");

  await page.getByRole("radio", { name: "Versions" }).click();
  await expect(page.getByRole("main")).toContainText(/Version 1 → Version 2.*\+\s*test: My question\?/);
  await page.getByRole("button", { name: /^Version 1/ }).click();
  await button(page, "Restore version 1").click();
  await expect(page.getByRole("list", { name: "Versions" })).toContainText("Restored version 1");
  await page.getByRole("radio", { name: "Design" }).click();
  await expect(field(page, "Test")).toHaveValue(swarm!.stages[0]!.mindset.test!);
});

test("YAML shows an error at its line, and a form keeps its comments", async ({ page, project, board }) => {
  await page.goto(`${routes.swarm(project, "research")}?view=yaml`);
  const text =
    "# Ours\nversion: 1\nname: research\nstages:\n  - id: one\n    mindset: { name: Lead, text: Think. }\n    instructions: Write.\n    gate: maybe\n";
  await field(page, "Swarm file").fill(text);
  await expect(page.getByText("Line 8 stages[0].gate must be human, auto or checked.")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Design" })).toBeDisabled();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText("Not saved yet")).toBeVisible();

  await field(page, "Swarm file").fill(text.replace("maybe", "auto"));
  await page.getByRole("radio", { name: "Design" }).click();
  await field(page, "Instructions").fill("Conclude.");
  await page.keyboard.press("ControlOrMeta+s");
  await save(page, "");
  expect((await board.api.call(getSwarm, { project, swarm: "research" })).source).toMatch(
    /^# Ours\n[^]*instructions: Conclude\./,
  );
  expect(await (await fetch(`${board.url}/swarm.schema.json`)).json()).toMatchObject({
    required: ["version", "name", "stages"],
  });
});
