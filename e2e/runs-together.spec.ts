import { DEFAULT_RULE, setGateRule } from "@/lib/runs/gates/contracts";
import { routes } from "@/lib/core/routes";
import { cancelRun, forkRun, submitReply } from "@/lib/runs/contracts";
import { wellFormedReply } from "@/lib/testing/model-server";
import { smallSwarm, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

const LOOK = `${TASK_FOLDER}/research/iter1/1_look.md`;

test("a pasted reply outlasts someone else's, and stays in its own tab", async ({ page, board, openRun }) => {
  const run = await openRun({ swarmSource: smallSwarm(), model: "hand" });
  await page.getByLabel("Paste the reply").fill("# Mine");
  const otherTab = await page.context().newPage();
  await otherTab.goto(run.address);
  await expect(otherTab.getByLabel("Paste the reply")).toHaveValue("");
  await otherTab.close();

  await board.api.call(submitReply, { run: run.id, stage: "look", text: "# Theirs" });
  const unsent = page.getByRole("region", { name: "Your unsent reply" });
  await expect(unsent).toContainText("# Mine");
  await page.reload();
  await expect(run.output).toContainText("Admin token (by hand)");
  await expect(unsent).toContainText("# Mine");
  await unsent.getByRole("button", { name: "Discard" }).click();
  await expect(unsent).toBeHidden();
});

test("a cut-off reply is retried, a file in the way is kept, and a fork is adopted around it", async ({
  page,
  project,
  board,
  model,
  openRun,
  files,
}) => {
  model.script = (call) =>
    model.calls.length === 1 ? ["# Look\n\nHalf a sen", { fault: "truncate" }] : [wellFormedReply(call)];
  const swarmSource = smallSwarm({ each: { conclude: { gate: "human" } } });
  const run = await openRun({ swarmSource });
  await run.reach("Look");
  await expect(run.gate).toContainText("cut off");
  await page.getByRole("button", { name: "Retry", exact: true }).click();
  await expect(run.output).toContainText("first draft of 1_look");

  await files.save(LOOK, "# Look\n\nBy a colleague.\n");
  await run.approve();
  await expect(run.stage("Look")).toContainText("Not saved");
  await expect(page.getByRole("group", { name: "Unsaved file" })).toContainText("By a colleague.");
  await page.getByRole("button", { name: "Keep the task’s file" }).click();
  await expect(run.stage("Conclude")).toContainText("Needs review");

  const fork = await board.api.call(forkRun, {
    run: run.id,
    stage: "doubt",
    model: "compatible:large",
  });
  await board.api.call(cancelRun, { run: run.id });
  const doubt = LOOK.replace("1_look", "2_doubt");
  await files.save(doubt, "Corrected\n", 1);
  await page.goto(routes.run(project, fork.id));
  await run.reach("Conclude");
  await run.approve();
  await page.getByRole("radio", { name: "Compare" }).click();
  await run.stage("Look").click();
  await expect(page.getByRole("region", { name: "This run" })).toContainText("Admin token, carried over");

  await page.getByRole("button", { name: "Adopt", exact: true }).click();
  await expect(page.getByRole("button", { name: "Adopt as iteration 2" })).toBeVisible();
  await page.getByRole("radio", { name: /^Iteration 1/ }).click();
  await expect(page.getByRole("list", { name: "Files" }).getByRole("listitem")).toContainText([
    "Already there",
    "Left out",
    "Added",
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Adopt as iteration 1" }).click();
  await expect(page.getByRole("link", { name: "Open the task" })).toBeVisible();
  expect(await files.read(doubt)).toBe("Corrected\n");
});

test("Compare shows neither a fragment nor the draft that was sent back", async ({
  page,
  project,
  board,
  model,
  openRun,
}) => {
  const swarmSource = smallSwarm({ stages: ["look"], each: { look: { gate: "human" } } });
  const run = await openRun({ swarmSource });
  await run.reach("Look");
  const fork = await board.api.call(forkRun, { run: run.id, stage: "look" });
  await page.goto(routes.run(project, fork.id));
  await run.reach("Look");

  model.script = () => ["# Look\n\nHalf a sen", { fault: "stall" }];
  await run.gate.getByLabel("Leave a note").fill("Again");
  await run.gate.getByRole("button", { name: "Request changes" }).click();
  await expect(run.output).toContainText("Half a sen");
  await board.api.call(cancelRun, { run: fork.id });
  await page.getByRole("radio", { name: "Compare" }).click();
  await expect(page.getByRole("region", { name: "This run" })).toContainText(
    "No output for this stage (cancelled)",
  );
  await expect(page.getByText("Half a sen")).toBeHidden();
});

test("a file is replaced, the run goes on as a fork, and a teammate is asked to approve its adoption", async ({
  page,
  project,
  board,
  person,
  openRun,
  files,
}) => {
  const teammate = await person("reviewer");
  const swarmSource = smallSwarm({ each: { look: { gate: "human" }, conclude: { gate: "human" } } });
  const run = await openRun({ swarmSource });
  await run.reach("Look");
  for (const path of [LOOK, LOOK.replace("1_look", "2_doubt")]) await files.save(path, "By a colleague.\n");
  await run.approve();
  await page.getByRole("button", { name: "Replace the task’s file" }).click();
  await expect(run.stage("Doubt")).toContainText("Not saved");
  expect(await files.read(LOOK)).toContain("first draft of 1_look");
  await page.getByRole("button", { name: "Go on as a fork" }).click();
  await run.reach("Conclude");
  await run.approve();
  await expect(run.stage("Conclude")).toContainText("Done");

  await board.api.call(setGateRule, { project, swarm: "*", stage: "*", ...DEFAULT_RULE, approvals: 2 });
  await page.getByRole("button", { name: "Adopt", exact: true }).click();
  const adopt = page.getByRole("button", { name: "Adopt as iteration 2" });
  await expect(adopt).toBeDisabled();
  await page.getByRole("button", { name: "Ask for approvals" }).click();
  await expect(page.getByRole("dialog")).toContainText(new RegExp(`You have asked .*${teammate.name}`));

  await teammate.page.goto("/inbox");
  await teammate.page.getByRole("link", { name: /asks for approval to adopt/ }).click();
  await teammate.page.getByRole("dialog").getByRole("link", { name: "1_look.md" }).click();
  await expect(runPage(teammate.page).output).toContainText("first draft of 1_look");
  await teammate.page.getByRole("button", { name: "Review the adoption" }).click();
  await teammate.page.getByRole("button", { name: "Approve these outputs" }).click();
  await adopt.click();
  await expect(page.getByRole("link", { name: "Open the task" })).toBeVisible();
});
