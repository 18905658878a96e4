import { routes } from "@/lib/core/routes";
import { STRICT_HL, STRICT_KEY, STRICT_SAMPLE, STRICT_STATUS } from "@/lib/testing/strict-project";
import { expect, test } from "./support/test";

test("in the latest layout, a task is amended, closed for good, and followed by a new one", async ({
  page,
  project,
  files,
}) => {
  await files.import(STRICT_SAMPLE);
  await page.goto(routes.task(project, STRICT_KEY, "iterations"));
  const proposal = page.getByRole("listitem").filter({ hasText: "Store cities only" });
  await expect(proposal).toContainText("No rural maps");
  await proposal.getByRole("button", { name: "Review change" }).click();
  await page.getByRole("button", { name: "Add to the log" }).click();
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(proposal).toContainText("In the Amendment Log: PROPOSED");
  expect(await files.read(STRICT_HL)).toContain("| Store cities only |");

  async function moveTo(name: string) {
    await page.getByRole("button", { name: /^Status of/ }).click();
    await page.getByRole("menuitemcheckbox", { name }).click();
  }
  await moveTo("Done");
  await page.getByLabel("Outcome").fill("Cities work offline");
  await page.getByRole("button", { name: "Close task" }).click();
  await expect.poll(() => files.read(STRICT_STATUS)).toContain('outcome: "Cities work offline"');
  await moveTo("Report of work");
  await expect(page.getByText("is DONE, which is final")).toBeVisible();

  await page.goto(routes.project(project));
  await page.getByRole("button", { name: "New task" }).click();
  await page.getByLabel("Title").fill("Rural maps");
  await page.getByLabel("Goal").fill("Villages have no map");
  await page.getByLabel("Value").fill("Deliveries everywhere");
  await page.getByLabel("Abbreviation").fill("rural");
  await page.getByRole("button", { name: "Create task" }).click();
  await expect(page).toHaveURL(/LAB_\d{8}-\d{6}_RURAL/);
});
