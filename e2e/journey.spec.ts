import fs from "node:fs";
import { zipOf } from "@/lib/core/zip";
import { textsInZip } from "@/lib/testing/zip";
import { routes } from "@/lib/core/routes";
import { fileOf, presetScript } from "@/lib/testing/model-server";
import { TASK_FILES, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { pause, runPage } from "./support/runs";
import { expect, expectAccessible, expectSound, OWNER, test } from "./support/test";

const STAGES = ["Briefing", "Gather", "Extract", "Challenge", "Synthesis"];

const FILES = {
  ...TASK_FILES,
  [`${TASK_FOLDER}/TS-T-1__cache.md`]: "# TS — T-1: Add the cache\n\nEntries expire after a minute.\n",
  [`${TASK_FOLDER}/RF-T-1__cache.md`]: "# RF — T-1: Added the cache\n\nEntries expire after an hour.\n",
};

async function downloadedZip(page, link, root = /^/) {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return textsInZip(fs.readFileSync(await download.path()), root);
}

// The one test that sees the animations, as most people do.
test.use({ contextOptions: { reducedMotion: "no-preference" } });

test("from a new board to a researched task and three bundles", async ({ newBoard, visitor, model }) => {
  test.slow();
  const board = await newBoard({ createsDatabase: true });
  const page = await visitor(board);
  const run = runPage(page);
  const matrix = page.getByRole("table", { name: "Hypotheses by iteration" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name, exact: true });

  await test.step("the printed link makes the owner", async () => {
    await page.goto(board.setupLink);
    await expect(page.getByLabel("E-mail")).toBeVisible();
    // Contrast cannot be measured while colours fade from one theme to the other.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await expectSound(page);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.getByLabel("Name").fill(OWNER.name);
    await page.getByLabel("E-mail").fill(OWNER.email);
    await page.getByLabel("Password", { exact: true }).fill(OWNER.password);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("main")).toContainText(/example/i);
  });

  await test.step("after a restart the board prints only its address, and the owner is still signed in", async () => {
    // The page's last scripts may still be on their way.
    await page.waitForLoadState();
    await board.restart();
    expect(board.process.output.stdout).toBe(`swarmboard is ready at ${board.url}\n`);
    await page.reload();
    await expect(page.getByRole("main")).toContainText(/example/i);
  });

  await test.step("without a model, the example's live run is one click away", async () => {
    await button("Watch a rehearsal").click();
    await run.reach("Briefing");
    await expect(page.getByText("Rehearsal", { exact: true })).toBeVisible();
    await expect(run.mindset).toBeHidden();
    await page.keyboard.press("f");
    await expect(run.mindset).toContainText("Mindset: Strategist");
    await expect(run.output).toContainText("Research Plan");
    await expectAccessible(page);
    expect(model.calls).toEqual([]);
  });

  await test.step("the example opens on its matrix", async () => {
    await link("SWARM-1").first().click();
    await expect(matrix.getByRole("row", { name: /^H3/ })).toContainText(/not recommended/i);
    await expect(matrix.getByRole("columnheader", { name: /Iteration/ })).toHaveCount(2);
  });

  await test.step("the run dialog leads to adding a model", async () => {
    await button("Run a swarm").click();
    await expect(button("Start the rehearsal")).toBeEnabled();
    await link("Add a model").click();
    await button("Add provider").first().click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Provider").selectOption({ label: "Ollama" });
    await dialog.getByLabel("Address").fill(`${model.url}/ollama`);
    await button("Add and test").click();
    await expect(dialog).toBeHidden();
  });

  await test.step("a project comes in from a zip", async () => {
    await link("Projects").first().click();
    await link("Import").click();
    const zip = await zipOf(FILES);
    await page
      .getByLabel("Zip", { exact: true })
      .setInputFiles({ name: "shop.zip", mimeType: "application/zip", buffer: Buffer.from(zip) });
    await button("Import 4 files").click();
    await link("Open the project").click();
    await page.getByRole("link", { name: "A cache for the price service" }).click();
    await expect(matrix).toContainText("Most reads repeat");
  });

  await test.step("an iteration streams, and a reload or a second tab loses nothing", async () => {
    const halfway = pause();
    model.script = async function* (call) {
      const pieces = [...presetScript(call)];
      yield* pieces.slice(0, 2);
      await halfway.over;
      yield* pieces.slice(2);
    };
    await button("Run a swarm").click();
    await page.getByLabel("Focus").fill("Is a cache worth it?");
    await expectAccessible(page);
    await button("Start iteration 1").click();
    await expect(run.output).toContainText("first draft of 1_briefing.md");

    await page.reload();
    const second = await page.context().newPage();
    await second.goto(page.url());
    for (const tab of [page, second]) {
      await expect(runPage(tab).output).toContainText("first draft of 1_briefing.md");
      await expect(runPage(tab).stage("Briefing")).toContainText("Running");
    }
    halfway.release();
    await runPage(second).reach("Briefing");
    await second.close();
  });

  await test.step("a provider's error shows on its stage, with Retry", async () => {
    model.script = () => [{ status: 401 }];
    await run.approve();
    await expect(run.output.getByRole("alert")).toContainText(/Gather failed.*key/);
    model.script = presetScript;
    await button("Retry").click();
    await run.reach("Gather");
  });

  await test.step("after a reload at a later gate, the page shows exactly what that agent was sent", async () => {
    await page.reload();
    await run.showMindsetAndContext();
    await expect(run.mindset).toContainText(model.calls.at(-1).system);
    await expect(run.context.getByRole("list", { name: "Withheld" })).toContainText("conversations");
    await run.context.getByRole("button", { name: "AGENTS.md" }).click();
    await expect(page.getByRole("dialog")).toContainText("Measure before you claim.");
    await page.keyboard.press("Escape");
  });

  await test.step("a note asks for a revision", async () => {
    await run.gate.getByLabel("Leave a note").fill("Look at writes too");
    await button("Request changes").click();
    await expect(run.output).toContainText("Revised as asked.");
    expect(model.calls.at(-1).last).toContain("Look at writes too");
  });

  await test.step("approving every stage gives the matrix a new column", async () => {
    for (const stage of STAGES.slice(1)) {
      await run.reach(stage);
      await run.approve();
    }
    await link("Open the task").click();
    await expect(matrix.getByRole("columnheader", { name: /Iteration 1/ })).toBeVisible();
    await expect(matrix.getByRole("row", { name: /^H2/ })).toContainText("Refuted");
    await expect(matrix.getByRole("link", { name: /^H2 in Framing: refuted/i })).toBeVisible();
  });

  await test.step("the review swarm runs the same way, here as a single agent", async () => {
    await button("Run a swarm").click();
    await page.getByLabel("Swarm", { exact: true }).selectOption("review");
    await page.getByLabel("Execution").selectOption("single");
    await button("Start the review").click();
    for (const stage of ["Map", "Verify", "Judge", "Decide"]) {
      await run.reach(stage);
      await run.approve();
    }
    await expect(link("Open the task")).toBeVisible();
    const last = model.calls.at(-1);
    expect([fileOf(last), last.all]).toEqual([
      expect.stringMatching(/^REVIEW/),
      expect.stringContaining("after an hour"),
    ]);
    expect(last.messages.filter(({ role }) => role === "assistant")).toHaveLength(3);
  });

  await test.step("the export has the files that came in, and those that the swarms wrote", async () => {
    await link("Project settings").click();
    const files = await downloadedZip(page, page.locator("a[download]"), /^shop[^/]*\//);
    const hl = `${TASK_FOLDER}/HL-T-1__cache.md`;
    const broughtAlong = FILES[hl]
      .replace("| open", "| Confirmed — see iteration 1")
      .replace("| open", "| Refuted — see iteration 1");
    expect(files).toMatchObject({ ...FILES, [hl]: broughtAlong });
    expect(files[`${TASK_FOLDER}/research/iterations.yaml`]).toMatch(/Is a cache worth it\?[^]*complete/);
    expect(files[`${TASK_FOLDER}/research/iter1/2_gather.md`]).toContain("Look at writes too");
    expect(files[`${TASK_FOLDER}/review/judge.md`]).toContain("first draft");
  });

  await test.step("each of three platforms gets a bundle", async () => {
    await page.goto(routes.swarmExport("shop", "research"));
    for (const platform of ["Claude Code", "Codex", "Antigravity"]) {
      await page.getByRole("radio", { name: platform }).click();
      await expect(link("Download zip")).toHaveAttribute("href", new RegExp(platform.replace(" ", "-"), "i"));
      const files = await downloadedZip(page, link("Download zip"));
      expect(Object.keys(files)).toContain(".tfw/workflows/research/swarm.md");
      const critic = Object.keys(files).find((path) => path.includes("research-challenge"));
      expect(files[critic]).toContain("Mindset: Critic");
    }
  });
});
