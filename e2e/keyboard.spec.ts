import type { Locator } from "@playwright/test";
import { routes } from "@/lib/core/routes";
import { runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

const MOST_TABS = 80;

async function tabTo(target: Locator) {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < MOST_TABS; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await target.page().keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("from a new project to a verdict's source and a bundle, by keyboard alone", async ({ page }) => {
  const { keyboard } = page;
  const run = runPage(page);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await page.goto(routes.projects);

  await test.step("a project and a task", async () => {
    await tabTo(page.getByRole("link", { name: "Skip to content" }));
    await keyboard.press("Enter");
    await tabTo(button("New project"));
    await keyboard.press("Enter");
    await expect(page.getByLabel("Name")).toBeFocused();
    await keyboard.type("Hands off the mouse\n");

    await expect(page.getByText("No tasks yet")).toBeVisible();
    await keyboard.press("c");
    await expect(page.getByLabel("Title")).toBeFocused();
    await keyboard.type("Cache prices");
    await tabTo(page.getByRole("textbox", { name: "Hypotheses" }));
    await keyboard.type("Reads repeat\nStale is fine");
    await keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByRole("row", { name: /^H2/ })).toContainText("Stale is fine");
  });

  await test.step("a run, through its five gates", async () => {
    await keyboard.press("r");
    await tabTo(button("Start iteration 1"));
    await keyboard.press("Enter");
    await run.reach("Briefing");
    await tabTo(button("Approve"));
    await keyboard.press("Enter");
    for (const stage of ["Gather", "Extract", "Challenge", "Synthesis"]) {
      await run.reach(stage);
      await expect(button("Approve")).toBeEnabled();
      if (stage === "Extract") await run.gate.getByLabel("Leave a note").fill("Good enough");
      await keyboard.press("ControlOrMeta+Shift+Enter");
    }
    await expect(page.getByRole("link", { name: "Open the task" })).toBeVisible();
  });

  await test.step("back to the task, and to a verdict's line", async () => {
    await keyboard.type("gt");
    await expect(page.getByRole("table", { name: "Tasks" })).toBeVisible();
    await keyboard.press("j");
    await keyboard.press("Enter");
    await tabTo(page.getByRole("link", { name: "H2 in Iteration 1: refuted" }));
    await keyboard.press("Enter");
    await expect(page.locator("[data-target]")).toContainText("H2");
  });

  await test.step("a bundle, by way of the palette", async () => {
    await keyboard.press("ControlOrMeta+k");
    await expect(page.getByRole("combobox")).toBeFocused();
    await keyboard.type("export research");
    await expect(page.getByRole("option", { selected: true })).toContainText("Export research");
    await expectAccessible(page);
    await keyboard.press("Enter");
    await tabTo(page.getByRole("link", { name: "Download zip" }));
    const download = page.waitForEvent("download");
    await keyboard.press("Enter");
    expect((await download).suggestedFilename()).toMatch(/research.*\.zip$/);
  });
});
