import type { Page } from "@playwright/test";
import { getFile } from "@/lib/projects/documents/contracts";
import { setProjectAccess } from "@/lib/accounts/contracts";
import { routes } from "@/lib/core/routes";
import { listTasks } from "@/lib/projects/tasks/contracts";
import { HL, SAMPLE } from "@/lib/testing/sample-files";
import { joinAs } from "./support/people";
import { expect, expectAccessible, test } from "./support/test";

test.beforeEach(({ files }) => files.import(SAMPLE));

const editorOf = (page: Page) => page.getByRole("textbox", { name: "Text", exact: true });

async function type(page: Page, key: "Home" | "End", text: string) {
  await editorOf(page).press(`ControlOrMeta+${key}`);
  await page.keyboard.insertText(text);
}

test("each tab keeps its own edit, and a closed tab's goes to the next", async ({ page, project, files }) => {
  await page.goto(routes.editFile(project, HL));
  await type(page, "End", "First tab.");

  // A tab that the page opens starts with a copy of its session storage, as a duplicated one does.
  const [second] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate(() => void open(location.href)),
  ]);
  await expect(editorOf(second)).toContainText("Cache the catalogue");
  await expect(editorOf(second)).not.toContainText("First tab.");
  await type(second, "Home", "Second tab.\n\n");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("article")).toContainText("First tab.");

  await second.reload();
  await expect(editorOf(second)).toContainText("Second tab.");
  await second.close({ runBeforeUnload: true });
  await expect.poll(() => second.isClosed()).toBe(true);

  const third = await page.context().newPage();
  await third.goto(routes.editFile(project, HL));
  await third.getByRole("button", { name: "Merge both" }).click();
  await third.getByRole("button", { name: "Save", exact: true }).click();
  await expect.poll(() => files.read(HL)).toBe(`Second tab.\n\n${SAMPLE[HL]}First tab.`);
  await expect(page.getByRole("button", { name: /unsent/ })).toBeHidden();
});

test("the list of drafts brings one over from another tab", async ({ page, project }) => {
  await page.goto(routes.editFile(project, HL));
  await type(page, "Home", "Half a thought. ");
  const second = await page.context().newPage();
  await second.goto(routes.projects);
  await second.getByRole("button", { name: "1 unsent" }).click();
  await expect(second.getByRole("dialog")).toContainText(/Half a thought.*In another tab/s);
  await expectAccessible(second);

  await second.getByRole("button", { name: "Continue here" }).click();
  await expect(editorOf(second)).toContainText("Half a thought.");
  await expect(editorOf(page)).not.toContainText("Half a thought.");
});

test("a double click, and a retry after a lost reply, each create one task", async ({
  page,
  board,
  project,
}) => {
  const create = page.getByRole("button", { name: "Create task" });
  async function fillIn(title: string) {
    await page.goto(routes.project(project));
    await page.getByRole("button", { name: "New task" }).click();
    await page.getByLabel("Title").fill(title);
  }

  await fillIn("Clicked twice");
  await page.reload();
  await expect(page.getByLabel("Title")).toHaveValue("Clicked twice");
  await create.evaluate((button: HTMLElement) => [button.click(), button.click()]);
  await expect(page.getByRole("heading", { name: "Clicked twice" })).toBeVisible();

  await fillIn("Sent again");
  await page.route("**/api/v1/projects/*/tasks", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await create.click();
  await expect(page.getByRole("dialog")).toContainText("Cannot reach swarmboard");
  await create.click();
  await expect(page.getByRole("heading", { name: "Sent again" })).toBeVisible();

  const titles = (await board.api.call(listTasks, { project })).items.map(({ title }) => title);
  expect(titles.filter((title) => /twice|again/.test(title)).sort()).toEqual(["Clicked twice", "Sent again"]);
});

test("one notice says that a page is out of date, until it is not, and lost access empties it", async ({
  board,
  project,
  person,
  files,
}) => {
  const { page } = await person("editor");
  await page.goto(routes.task(project, "AB-1"));
  await expect(page.getByRole("main")).toContainText("A week of access logs");

  await page.route("**/api/v1/projects/**", (route) => route.abort());
  await files.replace(HL, "Cache the catalogue", "Cache the prices");
  await expect(page.getByText("This may be out of date")).toHaveCount(1);
  await page.unrouteAll();
  await expect(page.getByText("This may be out of date")).toBeHidden();
  await expect(page.getByRole("main")).toContainText("Cache the prices");

  await board.api.call(setProjectAccess, { project, restricted: true, memberIds: [] });
  await expect(page.getByRole("main")).toContainText("Not found");
  await expect(page.locator("body")).not.toContainText(/A week of access logs|Cache the prices/);
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("dialog").getByRole("option").first()).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText(/AB-1|Cache the prices/);
});

test("an edit left by release 0.1 opens, and goes when someone else signs in from another tab", async ({
  board,
  project,
  person,
}) => {
  const { page } = await person("editor");
  const me = await (await page.request.get("/api/v1/me")).json();
  const { id } = await board.api.call(getFile, { project, path: HL });
  await page.goto(routes.project(project));
  await page.evaluate(
    (key) => localStorage.setItem(key, "1:# Half a thought"),
    `swarmboard:draft:${me.id}:${id}`,
  );
  await page.goto(routes.editFile(project, HL));
  await expect(editorOf(page)).toHaveText("# Half a thought");

  const reloaded = page.waitForEvent("load");
  await joinAs(page.request, board, {
    name: `Next ${project}`,
    email: `${project}@example.com`,
    role: "editor",
  });
  await expect(async () => {
    await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
    await expect(page.getByText(`Next ${project}`)).toBeVisible({ timeout: 1000 });
  }).toPass();
  await reloaded;
  await expect(editorOf(page)).toContainText("Cache the catalogue");
});
