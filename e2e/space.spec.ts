import { getFile } from "@/lib/files/contracts";
import { routes } from "@/lib/routes";
import { expect, expectAccessible, test } from "./support/test";

test("a removed pair revives a configuration, and the result is written back", async ({
  page,
  project,
  board,
}) => {
  await board.cli("import", "example", "--project", project);
  await page.goto(`${routes.task(project, "SWARM-1", "space")}?iteration=1`);
  await page.getByRole("button", { name: "C6", exact: true }).click();
  await expect(page.getByText("Claude Code agent rules out Inherited")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Remove the pair Claude Code agent and Inherited" }).click();
  await expect(page.getByRole("row", { name: /^C6 Survives/ })).toBeVisible();
  await page.getByRole("button", { name: "Remove the pair Codex agent and Explicit" }).click();
  await page.getByRole("button", { name: /^Codex agent\s*System prompt\s*Explicit$/ }).click();
  await page.getByRole("button", { name: "Add as a configuration" }).click();
  await expect(page.getByRole("row", { name: /^C10 Survives Codex agent/ })).toBeVisible();

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Add a dimension" }).click();
  await dialog.getByLabel("Name").fill("Budget");
  for (const number of [1, 2])
    await dialog.getByRole("textbox", { name: `Alternative ${number}` }).fill("Low");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("Low");
  await dialog.getByRole("button", { name: "Cancel" }).click();

  await page.getByRole("button", { name: "Review and save" }).click();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Written to the stage files")).toBeVisible();
  const path = "tasks/SWARM-1__swarm_mode/research/iter1/3_extract.md";
  expect((await board.api.call(getFile, { project, path })).text).toContain(
    "| C10 | Codex agent | System prompt | Explicit |",
  );
});
