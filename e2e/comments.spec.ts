import { routes } from "@/lib/core/routes";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { highlighted, typeComment } from "./support/comments";
import { addTask, runPage, startOnNewTask } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

const DRAFT =
  "# Doubts\n\nThe cache is **always** fresh.\n\n| Store | Cost |\n|---|---|\n| memory | low |\n| disk | low |\n";
const REVISED = DRAFT.replace("**always** fresh", "fresh for a minute");

test("three people review an output: a comment, a mention, a revision and two approvals", async ({
  page,
  person,
  project,
  board,
  model,
}) => {
  model.script = (call) => [call.last.startsWith("# Changes requested") ? REVISED : DRAFT];
  const [ana, bo] = [await person("reviewer", `Ana ${project}`), await person("reviewer", `Bo ${project}`)];
  await bo.page.setViewportSize({ width: 390, height: 760 });
  const [owners, anas, bos] = [page, ana.page, bo.page].map(runPage);
  const swarmSource = smallSwarm({ stages: ["doubt", "plan"], each: { doubt: { gate: "human" } } });
  const address = await startOnNewTask(board, project, { swarmSource });

  await test.step("the owner asks for two approvals", async () => {
    await page.goto(address);
    await page.getByRole("button", { name: "Who must approve" }).click();
    await page.getByLabel("Approvals needed").fill("2");
    for (const { name } of [ana, bo]) await page.getByRole("checkbox", { name }).check();
    await page.getByRole("button", { name: "Save the rule" }).click();
    await expect(owners.gate).toContainText("0 of 2 approvals");
    await expect(owners.gate.getByRole("button", { name: "Approve", exact: true })).toBeDisabled();
  });

  await test.step("Ana comments on a sentence and mentions Bo; the owner sees it without a reload", async () => {
    await ana.page.goto(address);
    await typeComment(ana.page, anas.output.getByText("The cache is"), "For how long? @Bo");
    await ana.page.getByRole("option", { name: bo.name }).click();
    await ana.page.keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByRole("article")).toContainText(`For how long? @${bo.name}`);
    await expect.poll(() => highlighted(page)).toEqual(["The cache is always fresh."]);
    await expectAccessible(page);
  });

  await test.step("Bo comes from his inbox on a phone, replies and approves", async () => {
    await bo.page.goto(routes.inbox);
    await bo.page.getByRole("link", { name: /mentioned/ }).click();
    await bo.page.getByLabel("Reply").fill("A minute, I think");
    await bo.page.getByRole("button", { name: "Reply" }).click();
    await expect(ana.page.getByRole("article")).toContainText("A minute, I think");
    await expect(bos.gate.getByRole("button", { name: "Approve" })).toBeInViewport({ ratio: 1 });
    await bos.approve();
    await expect(anas.gate).toContainText("1 of 2 approvals");
  });

  await test.step("Ana requests changes, and the revision opens as a diff", async () => {
    await anas.gate.getByRole("button", { name: "Request changes" }).click();
    await expect(anas.output).toContainText("Attempt 1, which you last read → Attempt 2");
    await expect(anas.output).toContainText("+The cache is fresh for a minute.");
    expect(model.calls.at(-1).last).toMatch(
      /“The cache is always fresh.”[^]*For how long\?[^]*A minute, I think/,
    );
    await expect(anas.gate).toContainText(`0 of 2 approvals${bo.name} approved an earlier revision`);
    await expect(ana.page.getByRole("article")).toContainText("Outdated");
    await ana.page.getByRole("button", { name: "Resolve" }).click();
    await expect(page.getByRole("article")).toContainText(`Resolved by ${ana.name}`);
  });

  await test.step("Ana edits it, and with both approvals the next stage gets her text", async () => {
    await anas.gate.getByRole("button", { name: "Edit" }).click();
    await ana.page.getByRole("dialog").getByRole("textbox").fill(`${REVISED}\nWrites are rare.\n`);
    await ana.page.getByRole("button", { name: "Save as a revision" }).click();
    for (const reviewer of [anas, bos]) {
      await expect(reviewer.output).toContainText("→ Attempt 3");
      await reviewer.approve();
    }
    await expect(owners.stage("Plan")).toContainText("Done");
    expect(model.calls.at(-1).last).toContain("Writes are rare.");
  });
});

test("a suggestion on a table cell of a document is accepted in a click", async ({
  page,
  person,
  project,
  files,
}) => {
  await files.save("notes.md", DRAFT);
  const { page: reviewer } = await person("reviewer");
  for (const tab of [page, reviewer]) await tab.goto(routes.file(project, "notes.md"));

  await typeComment(reviewer, reviewer.getByRole("cell", { name: "low" }).last(), "Disks cost more");
  await reviewer.reload();
  await reviewer.getByRole("button", { name: "Suggest an edit" }).click();
  await reviewer.getByLabel("Replace the passage with").fill("high");
  await reviewer.getByRole("button", { name: "Add comment" }).click();

  await expect(page.getByRole("article", { name: /^Thread/ })).toContainText("Disks cost more");
  await page.getByRole("button", { name: "Accept" }).click();
  await expect(reviewer.getByRole("cell")).toHaveText(["memory", "low", "disk", "high"]);
  await reviewer.getByRole("button", { name: /^Resolved by/ }).click();
  await reviewer.getByRole("button", { name: "Reopen" }).click();
  await expect(page.getByRole("button", { name: "Resolve", exact: true })).toBeVisible();
});

test("a hypothesis has a discussion of its own", async ({ page, project, board }) => {
  await addTask(board, project);
  await page.goto(routes.hypothesis(project, "T-1", "H2"));
  await page.getByLabel("Leave a comment").fill("Ask **finance** first");
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await expect(page.getByRole("article", { name: /^Thread/ }).getByRole("strong")).toHaveText("finance");
});

test("a passage is commented on with the keyboard alone", async ({ page, project, files }) => {
  await files.save("notes.md", DRAFT);
  await page.goto(routes.file(project, "notes.md"));
  await expect(page.getByPlaceholder("Comment on the whole")).toBeVisible();
  for (const key of ["p", "p", "p", "Shift+P"]) await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: "Comment on selection" })).toBeVisible();
  await page.keyboard.press("c");
  await page.getByLabel("Comment on this passage").pressSequentially("Always?");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("article", { name: /^Thread/ })).toContainText("The cache is always fresh.");
});

test("a gate's rule is added in the project's settings, and its removal can be undone", async ({
  page,
  project,
}) => {
  await page.goto(routes.projectSettings(project));
  await page.getByRole("button", { name: "Add a rule" }).click();
  await page.getByLabel("Stage").selectOption("Challenge");
  await page.getByRole("button", { name: "Save the rule" }).click();
  const remove = page.getByRole("button", { name: /^Remove the rule for .*Challenge/ });
  await remove.click();
  await expect(remove).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(remove).toBeVisible();
});
