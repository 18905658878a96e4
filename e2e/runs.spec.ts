import { routes } from "@/lib/core/routes";
import { listRuns } from "@/lib/runs/contracts";
import { saveSwarm } from "@/lib/swarms/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { wellFormedReply } from "@/lib/testing/model-server";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { addTask, pause, runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

const gated = (fields = {}) => smallSwarm({ stages: ["look"], each: { look: { gate: "human", ...fields } } });

test("reasoning, tool calls, deep loops, flags and questions all reach the page", async ({
  page,
  model,
  openRun,
}) => {
  const reply =
    "# Look\n\n## Questions\n\n1. Which region matters most?\n\n## Checkpoint\n\n- [ ] Two sources\n";
  model.script = ({ messages, tools }) =>
    messages.length === 1
      ? [{ tool: tools.find((name) => name.includes("read")), input: { path: "AGENTS.md" } }]
      : [{ reasoning: "One source is *not* two." }, reply];
  const run = await openRun({ swarmSource: gated({ checklist: ["Two sources"] }), depth: "deep" });
  await run.reach("Look");
  await expect(run.gate).toContainText("Two sources");
  await run.output.getByText("Reasoning").click();
  await expect(run.output.getByText("One source is *not* two.")).toBeVisible();

  const attempts = page.getByRole("radiogroup", { name: "Attempt" }).getByRole("radio");
  await expect(attempts).toHaveText(["1 · First draft", "2 · Deep loop", "3 · Deep loop"]);
  await attempts.first().click();
  await run.showMindsetAndContext();
  await run.context.getByRole("list", { name: "Tool calls" }).getByText("AGENTS.md").click();
  await expect(page.getByRole("dialog")).toContainText("Measure before you claim.");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Show the latest" }).click();
  await page.getByLabel("Which region matters most?").fill("Europe");
  await run.approve();
  await run.output.getByRole("link", { name: "1_look.md" }).click();
  await expect(page.getByRole("main")).toContainText(/User Direction.*Which region.*Europe/s);
});

test("a stage is run by hand, and the run can be cancelled", async ({ page, project, board, openRun }) => {
  const choices = { focus: "Staleness", hypotheses: ["H2"], depth: "deep", language: "de" };
  const run = await openRun({ swarmSource: gated(), model: "hand", ...choices });
  await expect(run.output).toContainText(/You think as LOOK does.*Stale prices do no harm/s);
  await page.getByLabel("Paste the reply").fill("# From a chat");
  await page.getByRole("button", { name: "Submit the reply" }).click();
  await expect(run.output.getByRole("heading", { name: "From a chat" })).toBeVisible();

  await page.getByRole("button", { name: "Cancel run" }).click();
  await page.getByRole("button", { name: "Stop the run" }).click();
  await expect(run.stage("Look")).toContainText("Cancelled");
  await expect(run.gate).toBeHidden();

  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByLabel("Focus", { exact: true })).toHaveValue("Staleness");
  await page.getByLabel("Focus", { exact: true }).fill("Staleness at night");
  await page.reload();
  await page.getByRole("button", { name: "Run again" }).click();
  await page.getByRole("button", { name: "Start iteration 1" }).click();
  await expect(run.stage("Look")).toContainText("Needs a reply");
  const [again] = (await board.api.call(listRuns, { project })).items;
  expect(again).toMatchObject({ ...choices, focus: "Staleness at night", model: "hand", swarm: "small" });
});

test("a gate that is being read stays on screen when a parallel stage reaches its own", async ({
  model,
  openRun,
}) => {
  const slow = pause();
  model.script = async function* ({ system }) {
    if (system.includes("LOOK")) await slow.over;
    yield "# Done\n";
  };
  const swarmSource = smallSwarm({ each: { look: { gate: "human" }, doubt: { gate: "human", inputs: [] } } });
  const run = await openRun({ swarmSource });
  await run.reach("Doubt");
  slow.release();
  await expect(run.stage("Look")).toContainText("Needs review");
  await run.reach("Doubt");
  await run.approve();
  await run.reach("Look");
});

test("a swarm is run from the list of swarms, on a task that the dialog asks for", async ({
  page,
  project,
  board,
}) => {
  await addTask(board, project);
  await board.api.call(createTask, { project, key: "T-2", title: "Another" });
  await page.goto(routes.swarms(project));
  await page.getByRole("button", { name: "Run review" }).click();
  await page.getByRole("combobox", { name: "Task" }).selectOption("T-1");
  await page.getByRole("button", { name: "Start the review" }).click();
  await runPage(page).reach("Map");
  await expect(page.getByRole("main").getByRole("link", { name: "T-1" }).first()).toBeVisible();

  await page.goto(routes.runs(project));
  await page.getByLabel("Search runs").fill("t-2");
  await expect(page.getByText("No run has these words")).toBeVisible();
  await page.getByLabel("Search runs").fill("t-1 review");
  await expect(page.getByRole("table", { name: "Runs" }).getByRole("link")).toContainText("T-1 · Review");
});

test("a run over budget is raised, timed, replayed, forked, compared and adopted", async ({
  page,
  model,
  openRun,
}) => {
  model.script = (call) => [`${wellFormedReply(call)}\nWritten by ${call.model}.\n`];
  const view = (name) => page.getByRole("radio", { name }).click();
  const run = await openRun({ swarmSource: smallSwarm(), budget: { tokens: 10 } });
  await page.getByRole("button", { name: "Raise the budget" }).click();
  await page.getByLabel("Token budget").fill("100000");
  await page.keyboard.press("Enter");
  await expect(run.stage("Conclude")).toContainText("Done");

  await view("Timeline");
  const uncached = model.calls.reduce((total, { counts }) => total + counts.input - counts.cached, 0);
  await expect(page.getByRole("row", { name: "Whole run" }).getByRole("cell")).toContainText([
    uncached.toLocaleString("en"),
    "120",
    "60",
  ]);
  await expectAccessible(page);

  await view("Replay");
  await page.getByRole("slider").press("Home");
  await expect(run.stage("Conclude")).toContainText("Queued");
  await page.getByRole("slider").press("End");
  await expect(run.output).toContainText("Written by small.");

  await view("Stages");
  await run.stage("Doubt").click();
  await page.getByRole("button", { name: "Fork from this stage" }).click();
  await page.getByLabel("Model", { exact: true }).and(page.locator("select")).selectOption("large");
  await page.getByRole("button", { name: "Start the fork" }).click();
  await expect(page.getByRole("button", { name: "Adopt" })).toBeVisible();
  await view("Compare");
  await expect(page.getByRole("region", { name: "Iteration 1" })).toContainText("Written by small.");
  await expect(page.getByRole("region", { name: "This run" })).toContainText("Written by large.");

  await view("Stages");
  await page.getByRole("button", { name: "Adopt" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Adopt" }).click();
  await run.output.getByRole("link", { name: "RES.md" }).click();
  await expect(page).toHaveURL(/iter2/);
  await expect(page.getByRole("article").first()).toContainText("Written by large.");
});

test("a run says that its swarm has changed, and runs again on the new version", async ({
  page,
  project,
  board,
  openRun,
}) => {
  const save = (baseVersion: number, instructions: string) =>
    board.api.call(saveSwarm, { project, swarm: "small", baseVersion, source: gated({ instructions }) });
  await save(0, "Look once.");
  const run = await openRun({ swarm: "small" });
  await run.reach("Look");
  await save(1, "Look twice.");
  await expect(page.getByText("This run keeps version 1")).toBeVisible();
  await run.showMindsetAndContext();
  await expect(run.mindset).toContainText("Look once.");
  await page.getByRole("button", { name: "Re-run on version 2" }).click();
  await page.getByRole("button", { name: "Start the fork" }).click();
  await expect(page.getByText("This run keeps version 1")).toBeHidden();
  await run.reach("Look");
  await run.showMindsetAndContext();
  await expect(run.mindset).toContainText("Look twice.");
});

test("the page answers while 2 MB stream in, and ends up with all of it", async ({
  page,
  model,
  openRun,
}) => {
  const [opened, halfway] = [pause(), pause()];
  model.script = async function* () {
    await opened.over;
    for (let part = 1; part <= 2000; part++) {
      yield `## Part ${part}\n\n${"Reads **repeat** within a minute. ".repeat(30)}\n\n`;
      if (part === 1500) await halfway.over;
    }
  };
  const run = await openRun({ swarmSource: gated() });
  await expect(run.stage("Look")).toContainText("Running");
  opened.release();
  await expect(run.output.getByText("Part 1500", { exact: true })).toBeInViewport();
  await page.keyboard.press("f");
  await expect(run.mindset).toBeHidden();
  halfway.release();
  await run.reach("Look");
  await expect(run.output.getByText("Part 2000", { exact: true })).toBeAttached();
  expect(await run.output.locator("strong").count(), "only what is near the reader is laid out").toBeLessThan(
    20_000,
  );
});

test("on a phone the page follows a streaming output, until the reader scrolls back", async ({
  page,
  model,
  openRun,
}) => {
  const end = pause();
  model.script = async function* () {
    yield `${"A line.\n\n".repeat(80)}The newest line.`;
    await end.over;
  };
  await page.setViewportSize({ width: 390, height: 844 });
  const run = await openRun({ swarmSource: gated() });
  const newest = page.getByText("The newest line.");
  await expect(newest).toBeInViewport();
  await page.mouse.move(200, 400);
  await page.mouse.wheel(0, -1000);
  await page.getByRole("button", { name: "Latest" }).click();
  await expect(newest).toBeInViewport();
  end.release();
  await expect(run.stage("Look")).toBeInViewport();
});

test("the page reconnects after a restart, and keeps the attempt that was interrupted", async ({
  page,
  board,
  model,
  openRun,
}) => {
  model.script = () =>
    model.calls.length === 1 ? ["Half a thought", { fault: "stall" }] : ["A whole thought"];
  const run = await openRun({ swarmSource: gated() });
  await expect(run.output).toContainText("Half a thought");

  await Promise.all([expect(page.getByText("Reconnecting")).toBeVisible(), board.restart()]);
  await run.reach("Look");
  await expect(run.output).toContainText("A whole thought");
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await page.getByRole("radio", { name: "First draft, interrupted" }).click();
  await expect(run.output).toContainText(/no later stage gets this.*Half a thought/s);
});
