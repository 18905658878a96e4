import { routes } from "@/lib/core/routes";
import { RES, SAMPLE } from "@/lib/testing/sample-files";
import { expect, expectAccessible, test } from "./support/test";

test("a paste outlasts leaving the page, and replaces only the revision that was shown", async ({
  page,
  context,
  project,
  files,
}) => {
  await files.import(SAMPLE);
  const box = page.getByRole("textbox", { name: "Pasted text" });
  const save = page.getByRole("button", { name: "Save document" });
  await page.goto(routes.paste(project));
  await box.fill(SAMPLE[RES].replace("A week", "A year"));
  await page.getByLabel("Iteration").fill("1");

  const otherTab = await context.newPage();
  await otherTab.goto(routes.paste(project));
  await expect(otherTab.getByRole("textbox", { name: "Pasted text" })).toBeVisible();
  await expect(otherTab.getByText("Paste the text into the box")).toBeVisible();
  await otherTab.close();

  await page.goto(routes.project(project));
  await page.goto(routes.paste(project));
  await expect(box).toContainText("A year");
  await expect(page.getByText("That file exists")).toBeVisible();
  await expect(save).toBeDisabled();
  await page.getByLabel("Replace revision 1").check();
  await expect(save).toBeEnabled();
  await expectAccessible(page);

  await files.replace(RES, "A week", "A month");
  await save.click();
  await expect(page.getByLabel("Replace revision 2")).not.toBeChecked();
  await expect(save).toBeDisabled();
  expect(await files.read(RES)).toContain("A month");

  await page.getByLabel("Replace revision 2").check();
  await save.click();
  await expect(page.getByRole("columnheader", { name: "Iteration 1" })).toBeVisible();
  expect(await files.read(RES)).toContain("A year");
  await page.goto(routes.paste(project));
  await expect(box).toBeVisible();
  await expect(box).not.toContainText("A year");
});
