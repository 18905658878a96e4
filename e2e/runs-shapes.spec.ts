import { routes } from "@/lib/core/routes";
import { saveSwarm } from "@/lib/swarms/contracts";
import { itemOf, smallSwarm, stageOf } from "@/lib/testing/small-swarm";
import { addTask, pause, runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

test("typed items fan out, and one gate covers those that failed, were revised or were dropped", async ({
  page,
  project,
  board,
  model,
}) => {
  const broken = new Set(["Valkey", "Hazelcast"]);
  const slow = pause();
  model.script = async function* (call) {
    const item = itemOf(call);
    if (broken.has(item)) return yield { status: 400, message: "Not this one." };
    yield `Found ${item}${call.messages.length > 1 ? " and its price" : ""}.`;
    if (item === "Redis") await slow.over;
    yield " That is all.";
  };
  await addTask(board, project);
  const source = smallSwarm({
    kind: "document",
    stages: ["probe", "merge"],
    each: { probe: { each: "items" } },
  });
  await board.api.call(saveSwarm, { project, swarm: "small", source, baseVersion: 0 });
  const run = runPage(page);
  const item = (name: string) => run.items.getByRole("listitem").getByRole("button", { name });
  const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
  async function openDialog() {
    await click("Run a swarm");
    await page.getByLabel("Swarm", { exact: true }).selectOption("small");
  }

  await page.goto(routes.runs(project));
  await openDialog();
  await expect(page.getByRole("button", { name: "Start the small swarm" })).toBeDisabled();
  await page.getByLabel("Items", { exact: true }).fill("Redis\n\nValkey\nHazelcast\n");
  await page.keyboard.press("Escape");
  await openDialog();
  await expect(page.getByRole("dialog")).toContainText(/Probe runs 3 agents: roughly \S+ tokens/);
  await page.getByLabel("Ask me").selectOption("when-flagged");
  await click("Start the small swarm");

  await expect(item("Redis")).toContainText(/Running.*Found Redis\./);
  await item("Redis").click();
  await expect(run.output).toContainText("Found Redis.");
  slow.release();
  await expect(run.output).toContainText("That is all.");
  await expect(run.context).toContainText("The other items' outputs");
  await page.getByLabel("Leave a note").fill("Check the price too");
  await click("Request changes");
  await expect(run.output).toContainText("and its price");

  await page.keyboard.press("u");
  await expect(run.gate).toContainText("2 of 3 items failed");
  await expect(page.getByRole("navigation", { name: "Stages" }).getByRole("button")).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Failed 2" }).click();
  await item("Valkey").click();
  await expect(page).toHaveURL(/stage=probe\.2/);
  broken.delete("Valkey");
  await click("Retry");
  await expect(run.output).toContainText("Found Valkey.");
  await page.keyboard.press("Shift+J");
  await expect(run.output).toContainText("Not this one.");
  await click("Go on without it");
  await expect(run.gate).toContainText("Dropped: 1 of 3 items");
  await run.approve();

  await run.reach("Merge");
  await expect(run.gate).toContainText("the run ends with it");
  const merge = model.calls.find((call) => stageOf(call) === "merge");
  expect(merge?.all).toMatch(/Hazelcast: .* dropped it[^]*Redis and its price[^]*Found Valkey/);
});

test("a loop at its limit gets another round, which shows its changes, and then takes one branch", async ({
  page,
  model,
  openRun,
}) => {
  model.script = (call) => {
    const round = model.calls.filter((other) => stageOf(other) === stageOf(call)).length;
    if (stageOf(call) !== "referee") return [`The text, in version ${round}.`];
    return [round < 3 ? "Too vague.\n\nOUTCOME: REVISE" : "Hard to say."];
  };
  const each = {
    draft: {},
    referee: { outcomes: ["APPROVE", "REVISE"], repeat: { from: "draft", while: "REVISE", max: 2 } },
    bury: { if: { stage: "referee", outcome: "REVISE" } },
    polish: { if: { stage: "referee", outcome: "APPROVE" } },
  };
  const swarmSource = smallSwarm({ kind: "document", stages: Object.keys(each), each });
  const run = await openRun({ swarmSource });

  await expect(run.gate).toContainText("It still says REVISE after round 2");
  await expect(run.gate.getByRole("button", { name: "Approve", exact: true })).toBeDisabled();
  await expect(run.gate.getByRole("radio")).toContainText(["Another round", "APPROVE", "Stop at REVISE"]);
  await expectAccessible(page);
  await run.gate.getByRole("radio", { name: "Another round" }).click();
  await run.gate.getByRole("button", { name: "Start round 3" }).click();

  await expect(run.gate).toContainText("does not end with one of the outcomes");
  await run.gate.getByRole("radio", { name: "Go on with APPROVE" }).click();
  await run.approve();
  await expect(run.stage("Polish")).toContainText("Done");

  await run.stage("Draft").click();
  const rounds = page.getByRole("radiogroup", { name: "Round" }).getByRole("radio");
  await expect(rounds).toHaveText(["Round 1 · REVISE", "Round 2 · REVISE", "Round 3 · APPROVE"]);
  await expect(run.output).toContainText("saved as");
  await rounds.nth(1).click();
  await page.getByRole("switch", { name: "Changes since round 1" }).click();
  await expect(run.output).toContainText(/version 1.*version 2.*Round 3 takes its place/s);

  await run.stage("Bury").click();
  await expect(page.getByRole("region", { name: "Skipped" })).toContainText("that ended with APPROVE");
});
