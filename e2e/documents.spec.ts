import type { Page } from "@playwright/test";
import { routes } from "@/lib/core/routes";
import { FOLDER, HL, RES, SAMPLE } from "@/lib/testing/sample-files";
import { expect, test } from "./support/test";

test.beforeEach(({ files }) => files.import(SAMPLE));

/** Adds a paragraph at the end of the text in the editor. */
async function append(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Text", exact: true }).press("ControlOrMeta+End");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

test("links lead between files and folders, and diagrams are drawn", async ({ page, project, files }) => {
  const more =
    "[The verdict](research/iter1/RES.md#L7)\n\n```mermaid\ngraph LR\n  Browser --> Cache\n```\n\n";
  await files.replace(HL, "## 10.", `${more}## 10.`);
  await page.goto(routes.files(project));
  await page.getByRole("link", { name: "README.md" }).click();
  await page.getByRole("article").getByRole("link", { name: "AB-1" }).first().click();
  await expect(page).toHaveURL(routes.file(project, FOLDER));
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["research", "HL-AB-1__cache.md"]);

  await page.getByRole("link", { name: "HL-AB-1__cache.md" }).click();
  await expect(page.getByRole("article").getByRole("img", { name: /diagram/i })).toBeVisible();
  await page.getByRole("link", { name: "The verdict" }).click();
  await expect(page.locator("[data-target]")).toContainText("A week of access logs");
});

test("an edit is previewed, outlasts a reload, shows in the history and can be undone", async ({
  page,
  project,
  files,
}) => {
  await page.goto(routes.editFile(project, HL));
  await append(page, "Measure **first**.");
  await expect(page.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("first");

  await page.reload();
  await page.getByLabel("What changed").fill("Say what comes first");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("article")).toContainText("Measure first.");
  expect(await files.read(HL)).toBe(`${SAMPLE[HL]}\nMeasure **first**.\n`);

  await page.getByRole("tab", { name: "History" }).click();
  await expect(page.getByRole("button", { name: "Say what comes first", pressed: true })).toBeVisible();
  await expect(page.getByRole("tabpanel")).toContainText("+2−0");
  await page.getByRole("button", { name: "Imported" }).click();
  await page.getByRole("link", { name: "Open revision 1" }).click();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect.poll(() => files.read(HL)).toBe(SAMPLE[HL]);
});

test("a stale save is a conflict, and merging keeps both changes", async ({ page, project, files }) => {
  await page.goto(routes.editFile(project, HL));
  await append(page, "Mine.");
  // The other person's save lands while this one is on its way.
  await page.route(
    (url) => url.pathname.endsWith("/file") && !url.search,
    async (route) => {
      await files.replace(HL, "Cache the catalogue", "Cache the prices");
      await route.continue();
    },
    { times: 1 },
  );
  const save = page.getByRole("button", { name: "Save", exact: true });
  await save.click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/saved revision 2.*Cache the prices/);
  await expect(save).toBeDisabled();

  await page.getByRole("button", { name: "Merge both" }).click();
  await save.click();
  await expect.poll(() => files.read(HL)).toBe(`${SAMPLE[HL].replace("catalogue", "prices")}\nMine.\n`);
});

test("a merge opens on the words that both changed, and waits for a choice", async ({
  page,
  project,
  files,
}) => {
  await files.replace(HL, SAMPLE[HL], `${SAMPLE[HL]}\nLast.\n`);
  await page.goto(routes.editFile(project, HL));
  const editor = page.getByRole("textbox", { name: "Text", exact: true });
  await editor.press("ControlOrMeta+End");
  await editor.press("Backspace");
  await page.keyboard.insertText("Mine.");
  await files.replace(HL, "Last.", "Theirs.");

  await page.getByRole("button", { name: "Merge both" }).click();
  await expect(editor).toBeFocused();
  await expect(editor.locator(".cm-activeLine")).toHaveText("<<<<<<< yours");
  await expect(editor.locator(".cm-lintRange-error").last()).toHaveText(">>>>>>> theirs");
  await expect(page.getByRole("button", { name: "Save", exact: true })).toBeDisabled();
});

test("a deleted file can be brought back", async ({ page, project }) => {
  await page.goto(routes.file(project, RES));
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByText("This file was deleted")).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.getByText("This file was deleted")).toBeHidden();
  await page.getByRole("link", { name: "AB-1", exact: true }).first().click();
  await expect(page.getByRole("main")).toContainText("A week of access logs");
});

test("a pasted RES shows what was read, and adds a column to the matrix", async ({ page, project }) => {
  await page.goto(routes.paste(project));
  await page.getByRole("textbox", { name: "Pasted text" }).fill(`# RES — AB-1: Cache the catalogue

## Hypotheses
| # | Hypothesis | RES Status | Evidence |
| H2 | Stale prices are tolerable | ❌ Refuted | Support tickets |
| H1 | Most reads hit a few pages | purple | |
`);
  await expect(page.getByRole("list", { name: "Hypotheses" })).toContainText(
    "Stale prices are tolerableRefuted",
  );
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("Line 6");
  await expect(page.getByText("research/iter2/RES.md")).toBeVisible();
  await page.getByRole("button", { name: "Save document" }).click();
  await expect(page.getByRole("columnheader", { name: "Iteration 2" })).toBeVisible();
  await expect(page.getByRole("row", { name: /H2/ })).toContainText("Support tickets");
});
