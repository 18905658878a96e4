import { routes } from "@/lib/core/routes";
import { saveSwarm } from "@/lib/swarms/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { experimentScript, INSIGHT } from "@/lib/testing/experiments";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { expect, expectAccessible, test } from "./support/test";

test.beforeEach(async ({ board, project, model }) => {
  model.script = experimentScript;
  await board.api.call(createTask, { project, key: "T-1", title: "Cache", hypotheses: ["Reads repeat"] });
  await board.api.call(saveSwarm, {
    project,
    swarm: "small",
    source: smallSwarm({ stages: ["conclude"] }),
    baseVersion: 0,
  });
});

test("an experiment is set up, judged blind by keyboard, reported, attached to a hypothesis and deleted", async ({
  page,
  project,
}) => {
  await page.goto(routes.newExperiment(project));
  await page.getByRole("radio", { name: /Model against model/ }).click();
  await page.getByLabel("Swarm", { exact: true }).selectOption("small");
  await page.getByLabel("Model", { exact: true }).fill("compatible:sharp");
  await page.getByLabel("Against", { exact: true }).fill("compatible:dull");
  await page.getByRole("checkbox", { name: "T-1" }).click();
  await page.getByLabel("Decided by").selectOption("people");
  await page.getByLabel("Trials").fill("2");
  await page.getByLabel("Token budget").fill("900000");
  await page.goto(routes.experiments(project));
  await page.goto(routes.newExperiment(project));
  await expect(page.getByLabel("Token budget")).toHaveValue("900000");
  await expect(page.getByText("With 2 trials, no result can name a winner")).toBeVisible();
  await page.getByRole("button", { name: "Lock the plan and start" }).click();

  await page.getByRole("link", { name: "Judge 2 pairs" }).click();
  await page.getByLabel("Reason").fill("It names the risk");
  await page.reload();
  await expect(page.getByLabel("Reason")).toHaveValue("It names the risk");
  for (const left of ["2 pairs left", "1 pair left"]) {
    await expect(page.getByText(left)).toBeVisible();
    const a = await page.getByRole("region", { name: "Output A" }).innerText();
    await page.keyboard.press(a.includes(INSIGHT) ? "a" : "b");
    await page.keyboard.press("ControlOrMeta+Enter");
  }
  await page.getByRole("link", { name: "Back to the experiment" }).click();
  await expect(page.getByText("Inconclusive on T-1: of 2 trials, compatible:sharp won 2")).toBeVisible();
  await page.getByRole("button", { name: "Reveal the arms" }).click();
  await page.getByRole("button", { name: "Reveal", exact: true }).click();
  await expect(page.getByRole("table", { name: "Pairs" }).getByRole("link")).toHaveCount(4);
  await expectAccessible(page);

  const address = page.url();
  await page.getByRole("button", { name: "Attach to a hypothesis" }).click();
  await page.getByRole("button", { name: "Attach", exact: true }).click();
  await expect(page).toHaveURL(routes.hypothesis(project, "T-1", "H1"));
  await expect(page.getByText(/Inconclusive on T-1/).first()).toBeVisible();
  await page
    .getByRole("link", { name: /^evidence\/experiment-/ })
    .first()
    .click();
  await expect(page.getByRole("link", { name: "Open the experiment on the board" })).toHaveAttribute(
    "href",
    address,
  );
  await page.goto(routes.file(project, "tasks/T-1__cache/HL-T-1__cache.md"));
  await page
    .getByRole("table")
    .getByRole("link", { name: /^evidence\/experiment-/ })
    .click();
  await expect(page.getByRole("heading", { name: /^Experiment: / })).toBeVisible();

  await page.goto(routes.newExperiment(project));
  await expect(page.getByLabel("Trials")).toHaveValue("20");
  await page.goto(address);
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("button", { name: "Delete it" }).click();
  await expect(page).toHaveURL(routes.experiments(project));
});

test("the command waits through kill -9 in the middle of a run and a verdict, which loses no trial", async ({
  board,
  project,
  model,
}) => {
  const stalling = new Set(["sharp", "fair"]);
  model.script = (call) => (stalling.delete(call.model) ? [{ fault: "stall" }] : experimentScript(call));
  const models = "--preset models --model compatible:dull --against compatible:sharp --judge compatible:fair";
  const command = `experiment T-1 --project ${project} --swarm small --trials 6 --json ${models}`;
  const printed = board.cli(...command.split(" "));
  await expect.poll(() => stalling.size, { timeout: 60_000 }).toBe(0);
  await board.restart("SIGKILL");

  expect(JSON.parse(await printed)).toMatchObject({
    wins: { "compatible:dull": 0, "compatible:sharp": 6 },
    ties: 0,
    winner: "compatible:sharp",
    arms: Array(2).fill({ runs: 6, failed: 0 }),
  });
});
