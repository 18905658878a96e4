import { decideGate } from "@/lib/runs/contracts";
import { DEFAULT_RULE, setGateRule } from "@/lib/runs/gates/contracts";
import { routes } from "@/lib/core/routes";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { beginComment, highlighted } from "./support/comments";
import { button } from "./support/designer";
import { pause, runPage, startOnNewTask } from "./support/runs";
import { expect, expectAccessible, OWNER, PASSWORD, test } from "./support/test";

const QUESTIONS = "## Questions\n\n1. Which region matters most?\n2. How stale may a price be?\n";
const DRAFT = `# Doubts\n\nThe cache is **always** fresh.\n\nDisks are cheap.\n\nOne.\n\nTwo.\n\n${QUESTIONS}`;
const REVISED = DRAFT.replace("**always** fresh", "fresh for **a minute** or so").replace(
  "Disks are cheap.\n\n",
  "",
);
const HUMAN = { gate: "human" };
const swarmSource = smallSwarm({ stages: ["doubt", "plan"], each: { doubt: HUMAN, plan: HUMAN } });

const thread = (page, text) => page.getByRole("article").filter({ hasText: text });

test("what two approvers say reaches each other, a teammate and the agents", async ({
  page,
  person,
  project,
  board,
  model,
  openRun,
}) => {
  model.script = (call) => [call.last.startsWith("# Changes requested") ? REVISED : DRAFT];
  test.slow();
  const ana = await person("reviewer", `Ana ${project}`);
  const [mine, anas] = [page, ana.page].map(runPage);
  await board.api.call(setGateRule, { project, swarm: "*", stage: "doubt", ...DEFAULT_RULE, approvals: 2 });
  await openRun({ swarmSource });

  await test.step("a question is handed to Ana, who answers it from her inbox", async () => {
    await expect(page.getByLabel("Which region matters most?")).toBeInViewport();
    await button(page, "Ask a teammate").first().click();
    await page.getByRole("menuitem", { name: ana.name }).click();
    await expect(mine.gate).toContainText(`waiting for ${ana.name}`);
    await ana.page.goto(routes.inbox);
    await ana.page.getByRole("link", { name: /asked .* to answer/ }).click();
    await ana.page.getByLabel("Answer", { exact: true }).fill("Europe");
    await button(ana.page, "Send the answer").click();
    await expect(page.getByRole("group", { name: "Questions" })).toContainText("Europe");
    await expect(ana.page.getByLabel("Answer", { exact: true })).toBeFocused();
    await expect(mine.gate).not.toContainText("waiting for");
  });

  await test.step("Ana holds a comment, which nobody sees until it goes with her request", async () => {
    await beginComment(ana.page, anas.output.getByText("The cache is"), "For how long?");
    await button(ana.page, "Hold for my decision").click();
    await expect(ana.page.getByRole("group", { name: "Held comment" })).toBeFocused();
    await ana.page.reload();
    await expect(anas.gate).toContainText("1 held comment will go with your decision");
    await expectAccessible(ana.page);
    await expect(mine.output).not.toContainText("For how long?");
    await button(anas.gate, "Request changes").click();
    await expect(mine.output).toContainText("→ Attempt 2");
    expect(model.calls.at(-1).last).toMatch(
      /matters most\?”:\n\n> Europe[^]*always fresh.”:\n\n> For how long\?/,
    );
    await expect(anas.output).toContainText("→ Attempt 2");
    await expect(anas.gate).not.toContainText("held comment");
  });

  await test.step("the diff takes comments on a new line and on a removed one", async () => {
    await beginComment(page, mine.output.getByText("fresh for **a minute** or so"), "Do not rely on this");
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(thread(page, "Do not rely on this")).toBeFocused();
    await expect(thread(ana.page, "Do not rely on this")).toContainText(
      "The cache is fresh for a minute or so.",
    );
    await expect.poll(() => highlighted(page)).toEqual(["The cache is fresh for **a minute** or so."]);
    await beginComment(page, mine.output.getByText("Disks are cheap."), "Why drop it?");
    await button(page, "Add comment").click();
    await expect(thread(page, "Why drop it?")).toContainText("Disks are cheap.Outdated");
    await button(thread(page, "For how long?"), "Resolve").click();
    await expect(thread(page, "Resolved by")).toBeFocused();
    await expect(anas.gate).toContainText("2 open threads will go on with the file");
    await expectAccessible(page);
  });

  await test.step("the second approver reads the first one's note and answer", async () => {
    await page.getByLabel("How stale may a price be?").fill("Ten seconds");
    await page.getByLabel("Leave a note").fill(`Over to you, @${ana.name}.`);
    await mine.approve();
    const said = ana.page.getByRole("list", { name: "Said at this gate" });
    await expect(said).toContainText(/Olive Owner approved this.*Over to you.*How stale.*Ten seconds/);
    await expect(page.getByLabel("Leave a note")).toBeEmpty();
    await button(anas.gate, "Approve").press("Enter");
    await anas.reach("Plan");
    await expect(anas.output.locator(":focus")).toBeVisible();
    expect(model.calls.at(-1).last).toMatch(/Do not rely on this[^]*Why drop it\?[^]*Ten seconds/);
    await expect(mine.output).toContainText("2 open threads went on with the file.");
    await ana.page.goto(routes.inbox);
    await expect(ana.page.getByRole("link", { name: /mentioned .* at the gate of Doubt/ })).toBeVisible();
  });
});

test("nothing typed at a gate is lost to another tab or another person", async ({
  page,
  context,
  person,
  project,
  board,
  model,
}) => {
  model.script = () => [DRAFT];
  const bo = await person("reviewer", `Bo ${project}`);
  const second = await context.newPage();
  const address = await startOnNewTask(board, project, { swarmSource });
  for (const tab of [page, second, bo.page]) await tab.goto(address);
  const editor = (tab) => tab.getByRole("dialog").getByRole("textbox");

  await test.step("each tab has a note of its own, and sending one leaves the other", async () => {
    await page.getByLabel("Leave a note").fill("First tab");
    await expect(second.getByLabel("Leave a note")).toBeEmpty();
    await second.getByLabel("Leave a note").fill("Second tab");
    await button(second, "Comment").click();
    await expect(second.getByLabel("Leave a note")).toBeEmpty();
    await expect(second.getByLabel("Leave a note")).toBeFocused();
    await page.reload();
    await expect(page.getByLabel("Leave a note")).toHaveValue("First tab");
  });

  await test.step("a reply stays on screen when Bo resolves its thread", async () => {
    await page.getByLabel("Reply").fill("One more thing");
    await button(bo.page, "Resolve").click();
    await expect(thread(page, "Resolved by").getByLabel("Reply")).toHaveValue("One more thing");
    await button(page, "Reply").click();
    await expect(thread(page, "Resolved by").getByText("One more thing")).toBeVisible();
  });

  await test.step("an open edit is merged with Bo's, and does not replace it", async () => {
    await button(second, "Edit").click();
    await editor(second).fill(DRAFT.replace("Two.", "Two, at least."));
    await button(bo.page, "Edit").click();
    await editor(bo.page).fill(DRAFT.replace("cheap", "dear"));
    await button(bo.page, "Save as a revision").click();
    await expect(second.getByRole("dialog")).toContainText(`${bo.name} has edited the output`);
    await expect(button(second, "Save as a revision")).toBeDisabled();
    await button(second, "Merge the changes").click();
    await expect(editor(second)).toContainText(/Disks are dear.*Two, at least/);
    await expect(bo.page.getByRole("dialog")).toBeHidden();
    await expect(runPage(bo.page).output.locator(":focus")).toBeVisible();
  });

  await test.step("Bo passes the gate: the edit, the note and the answer can still be posted", async () => {
    await page.getByLabel("Which region matters most?").fill("Asia");
    await page.getByLabel("Leave a note").press("End");
    await runPage(bo.page).approve();
    const unsent = page.getByRole("group", { name: "Not sent" });
    await expect(unsent).toContainText("Asia");
    await page.keyboard.type(", still typing");
    await expect(unsent.getByLabel("Your note")).toHaveValue("First tab, still typing");
    await expectAccessible(page);
    await button(unsent, "Post as comments").click();
    await expect(thread(page, "First tab, still typing")).toBeVisible();
    await expect(thread(page, "Asia")).toContainText("Which region matters most?");
    await expect(unsent).toBeHidden();

    await expect(second.getByRole("dialog")).toContainText(`${bo.name} has approved Doubt.`);
    await button(second, "Post my changes as a comment").click();
    await expect(thread(page, "I would change this")).toContainText("+Two, at least.");
  });
});

test("a refused decision keeps its held comments, and the next person finds an empty box", async ({
  person,
  project,
  board,
  model,
}) => {
  const revising = pause();
  model.script = async function* (call) {
    if (call.last.startsWith("# Changes requested")) await revising.over;
    yield DRAFT;
  };
  const { page, name, email } = await person("reviewer", `Cy ${project}`);
  const run = runPage(page);
  const address = await startOnNewTask(board, project, { swarmSource });
  await page.goto(address);
  await beginComment(page, run.output.getByText("Disks are cheap."), "Not ours");
  await button(page, "Hold for my decision").click();
  await page.getByLabel("Leave a note").fill("Between us");

  await test.step("someone else asks for changes while the approval is on its way", async () => {
    await page.route("**/stages/doubt/gate", async (route) => {
      const gate = { run: address.split("/").at(-1), stage: "doubt" };
      if (route.request().method() === "POST")
        await board.api.call(decideGate, { ...gate, decision: "revise", note: "Again" });
      await route.continue();
    });
    await run.approve();
    await expect(page.getByText("has already asked for changes")).toBeVisible();
    await expect(page.getByRole("group", { name: "Not sent" })).toContainText(
      /kept for your decision.*Not ours/,
    );
    revising.release();
    await expect(run.gate).toContainText("1 held comment");
    await expect(page.getByRole("article")).toHaveCount(0);
  });

  async function switchAccount(from, to) {
    await page.getByRole("button", { name: from }).first().click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await page.getByLabel("E-mail").fill(to);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await button(page, "Sign in").click();
    await expect(page).not.toHaveURL(/sign-in/);
    await page.goto(address);
  }
  await switchAccount(name, OWNER.email);
  await expect(page.getByLabel("Leave a note")).toBeEmpty();
  await expect(run.output).not.toContainText(/held|Not ours/i);
  await switchAccount(OWNER.name, email);
  await expect(page.getByLabel("Leave a note")).toHaveValue("Between us");
  await expect(page.getByLabel("Your held comment")).toHaveValue("Not ours");
});
