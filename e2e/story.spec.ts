import path from "node:path";
import type { Page } from "@playwright/test";
import { routes } from "@/lib/core/routes";
import { createOwner } from "./support/people";
import { QUESTION, QUOTED, RECOMMENDATION, REPORT, storyScript } from "./support/queue-story";
import { runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

/** A folder for the README's images. Without it, none are taken. */
const { SCREENSHOTS } = process.env;
if (SCREENSHOTS) test.use({ viewport: { width: 1440, height: 880 }, deviceScaleFactor: 1.5 });

async function picture(page: Page, name: string) {
  if (!SCREENSHOTS) return;
  await page.mouse.move(0, 0);
  await expect(page.locator("main .animate-pulse[aria-hidden], [data-sonner-toast]")).toHaveCount(0);
  await page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
}

const DECISION = "We move the queue to PostgreSQL in March, starting with e-mail jobs.";

test("from an empty board, a question and a PDF to a link that a stranger opens", async ({
  newBoard,
  visitor,
  model,
}) => {
  test.slow();
  model.script = storyScript;
  const board = await newBoard({ env: { OLLAMA_HOST: `${model.url}/ollama` } });
  const page = await visitor(board);
  await createOwner(page.request, board, "Demo");
  const run = runPage(page);
  const main = page.getByRole("main");
  const dialog = page.getByRole("dialog");
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name, exact: true });
  const field = (name) => page.getByRole("textbox", { name });
  const files = page.getByRole("list", { name: "The question’s files" }).getByRole("listitem");

  await test.step("an empty board takes a question and files, and offers the Ollama that answers", async () => {
    await page.goto(routes.projects);
    await button("Ask a question").click();
    await field("What do you need to decide?").fill(QUESTION);
    const broken = { ...REPORT, name: "broken.pdf", buffer: REPORT.buffer.subarray(0, 40) };
    await page.getByLabel("Files", { exact: true }).setInputFiles([broken, REPORT]);
    await button("Use Ollama").click();
    await expect(files).toHaveText([/^Left out.*broken\.pdf.*damaged/, /^Readqueue-review\.pdf$/]);
    await button("Remove broken.pdf").click();
  });

  await test.step("the model drafts the framing from the PDF, and an edit outlasts a reload", async () => {
    await button("Draft the framing").click();
    await expect(main).toContainText("Drafted by the model ollama:small");
    expect(model.calls[0].last).toContain(QUOTED);
    await field("Criteria").fill(`${await field("Criteria").inputValue()}\nLittle to operate`);
    await page.reload();
    await expect(field("Criteria")).toHaveValue(/peak load\nLittle to operate$/);
    await expect(main).toContainText(/Drafting: [\d,]+ tokens/);
    await expectAccessible(page);
    await picture(page, "ask");
    await button("Accept the framing").click();
  });

  await test.step("one click starts the research, whose quotations are found in the PDF", async () => {
    await button("Start the research").click();
    for (const stage of ["Briefing", "Gather", "Extract", "Challenge", "Synthesis"]) {
      await run.reach(stage);
      if (stage === "Gather") {
        await expect(main).toContainText(/4 of 4 quot/);
        await picture(page, "gate");
      }
      await run.approve();
    }
    expect(model.calls[1].all).toContain("- Little to operate");
    await link("Open the task").click();
  });

  await test.step("the task opens on its answer, and a person decides", async () => {
    await expect(main).toContainText("Proposed answer");
    await expect(main).toContainText(RECOMMENDATION);
    await expect(main).toContainText("The decision is yours");
    await expect(main).not.toContainText(/warning|behind|differs|unclear/i);
    await picture(page, "answer");
    await button("Decide").click();
    await dialog.getByLabel("Decision", { exact: true }).fill(DECISION);
    await dialog.getByLabel("Or on a condition").fill("when the peak passes 1,000 jobs a second");
    await button("Record decision").click();
    await link("Share the brief").click();
  });

  await test.step("the brief's link opens for someone who is signed out, and nothing else does", async () => {
    await button("Share").click();
    await button("Create link").click();
    const address = await dialog.getByText(board.url).innerText();
    const stranger = await visitor(board);
    await stranger.goto(address);
    for (const words of [QUESTION, DECISION, QUOTED, "Job queue review", "Little to operate"])
      await expect(stranger.locator("body")).toContainText(words);
    await expect(stranger.locator("body")).not.toContainText(/\b[GC]\d\b/);
    await picture(stranger, "brief");
    expect((await stranger.request.get("/api/v1/projects")).status()).toBe(401);
  });
});
