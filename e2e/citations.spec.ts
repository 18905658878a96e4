import { routes } from "@/lib/core/routes";
import { saveFile } from "@/lib/projects/documents/contracts";
import { smallSwarm, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { startRun } from "@/lib/runs/contracts";
import { addTask, runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

const SOURCE = `---\ntitle: Load test\npublished: 2026-03-01\n---\n\n<!-- page 2 -->\n\nLatency fell by 48% once the cache was on. Memory use did not rise.\n`;
const GATHER = `# Gather\n\n## Findings\n\n### G1: It helps\n\nIt is faster [S1: "Latency fell by 84%"] and lean [S1: "Memory use did not rise"].\n\n### G2: A hunch\n\nNo evidence.\n`;
const RES = `# RES\n\n## Hypotheses\n\n| # | Hypothesis | RES Status | Evidence |\n|-|-|-|-|\n| H1 | A cache helps | Confirmed | G1 |\n`;

test("a misquote shows at its gate, and under the verdict that rests on it", async ({
  page,
  board,
  model,
  project,
}) => {
  const save = (path: string, text: string) =>
    board.api.call(saveFile, { project, path: `${TASK_FOLDER}/${path}`, text, baseRevision: 0 });
  await addTask(board, project);
  await save("sources/S1__load_test.md", SOURCE);
  model.script = () => [GATHER];
  const swarmSource = smallSwarm({
    stages: ["gather"],
    each: { gather: { gate: "human", writes: "2_gather.md" } },
  });
  const { id } = await board.api.call(startRun, {
    project,
    task: "T-1",
    swarm: "research",
    swarmSource,
    model: "compatible:small",
  });

  const run = runPage(page);
  const dialog = page.getByRole("dialog", { name: "S1: Load test" });
  await page.goto(routes.run(project, id));
  await expect(run.gate).toContainText("1 of 2 findings cited, 1 of 2 quotations found");
  await run.gate.getByRole("button", { name: "Line 7" }).click();
  const line = run.output.locator("[data-target]");
  await expect(line.getByRole("button")).toHaveText(["S1 altered", "S1 quote found"]);
  await line.getByRole("button", { name: "S1 altered" }).press("Enter");
  await expect(dialog).toContainText("Page 2 · Published 2026-03-01");
  await expect(dialog.locator("del, ins")).toHaveText(["84", "48"]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  // A comment across citations finds its place again, without the badges' words.
  await line.selectText();
  await page.getByRole("button", { name: "Comment on selection" }).click();
  await page.getByLabel("Comment on this passage").fill("Check the figure");
  await page.getByRole("button", { name: "Add comment" }).click();
  await expect.poll(() => page.evaluate(() => CSS.highlights.get("commented")?.size)).toBe(1);
  await run.approve();
  await expect(run.stage("Gather")).toContainText("Done");

  await save("research/iter1/RES.md", RES);
  await page.goto(routes.task(project, "T-1"));
  const row = page.getByRole("row", { name: /^H1/ });
  await expect(row).toContainText("Quote not found");
  await expect(row.getByRole("img", { name: "It rests on a citation that does not hold" })).toHaveCount(2);
  await row.getByRole("link", { name: "1 of 2 quotations found" }).click();
  await page.getByRole("button", { name: "S1 quote found" }).click();
  await expect(dialog.locator("mark")).toHaveText("Memory use did not rise");
  await dialog.getByRole("link", { name: "Open the source at this place" }).click();
  await expect(page).toHaveURL(/sources\/S1\?page=2/);
  await expect(page.getByRole("main").locator("mark")).toHaveText("Memory use did not rise");
});
