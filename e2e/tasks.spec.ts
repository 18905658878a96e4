import { createProject } from "@/lib/projects/contracts";
import { routes } from "@/lib/core/routes";
import { createTask, updateTask } from "@/lib/projects/tasks/contracts";
import { HL, SAMPLE } from "@/lib/testing/sample-files";
import { pause } from "./support/runs";
import { expect, OWNER, test } from "./support/test";

test.beforeEach(({ files }) => files.import(SAMPLE));

test("filters live in the address, and an archived task can be restored", async ({ page, project }) => {
  const titles = page.getByRole("table", { name: "Tasks" }).getByRole("link");
  await page.goto(routes.project(project));
  await expect(titles).toHaveText(["Shrink the images", "Cache the catalogue"]);

  await page.getByRole("button", { name: "Status", exact: true }).click();
  await page.getByRole("menuitemcheckbox", { name: "Research" }).click();
  await expect(page).toHaveURL(/status=RES/);
  await page.reload();
  await expect(titles).toHaveText(["Cache the catalogue"]);

  await page.getByRole("searchbox").fill("images");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page.getByRole("searchbox")).toBeEmpty();

  await page.getByRole("button", { name: "Actions for AB-2" }).click();
  await page.getByRole("menuitem", { name: "Archive" }).click();
  await expect(titles).toHaveText(["Cache the catalogue"]);
  await page.getByRole("button", { name: "Archived" }).click();
  await page.getByRole("link", { name: "Shrink the images" }).click();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.getByText("This task is archived")).toBeHidden();
});

test("a card moves by drag and by keyboard, and its Task Board row follows", async ({
  page,
  project,
  files,
}) => {
  const column = (name: string) => page.getByRole("region", { name, exact: true });
  const card = (name: string) => column(name).getByRole("link", { name: "Shrink the images" });
  const taskBoard = () => files.read("README.md");
  await page.goto(routes.project(project));
  await page.getByRole("radio", { name: "Board" }).click();
  await expect(page).toHaveURL(/view=board/);
  await page.goto(routes.project(project));

  await card("To do").dragTo(column("Spec draft"));
  await expect.poll(taskBoard).toMatch(/Shrink the images \| \S+ TS_DRAFT/);

  await card("Spec draft").focus();
  await page.keyboard.press("Shift+ArrowRight");
  await expect(card("Onboarding")).toBeFocused();
  await page.keyboard.press("Shift+ArrowRight");
  await expect(card("Report of work")).toBeFocused();
  await expect.poll(taskBoard).toBe(SAMPLE["README.md"].replace("⬜ TODO", "🟢 RF"));

  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Status of AB-2: Report of work" })).toBeVisible();
  await page.keyboard.press("s");
  await expect(page.getByRole("menuitemcheckbox").first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect.poll(taskBoard).toBe(SAMPLE["README.md"]);
});

test("a move that the server refuses is taken back, with the reason", async ({ page, project }) => {
  await page.route("**/tasks/AB-2", (route) => route.abort());
  await page.goto(routes.project(project));
  await page.getByRole("button", { name: "Status of AB-2: To do" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Done" }).click();
  await expect(page.getByText("AB-2 was not moved")).toBeVisible();
  await expect(page.getByRole("button", { name: "Status of AB-2: To do" })).toBeVisible();
});

test("an edit shows before its reply, outlasts someone else's change, and is taken back if refused", async ({
  page,
  board,
  project,
}) => {
  await page.goto(routes.task(project, "AB-1"));
  const reply = pause();
  await page.route("**/api/v1/projects/*/tasks/AB-1", async (route) => {
    if (route.request().method() === "GET") return route.fallback();
    await reply.over;
    await route.fulfill({ status: 409, json: { error: { code: "conflict", message: "Not just now." } } });
  });
  await page.getByRole("button", { name: "Owner: No owner" }).click();
  await page.getByRole("menuitemcheckbox", { name: OWNER.name }).click();
  await page.keyboard.press("Escape");
  const chosen = page.getByRole("button", { name: `Owner: ${OWNER.name}` });
  await expect(chosen).toBeVisible();

  await board.api.call(updateTask, { project, task: "AB-1", status: "BLOCKED", owner: "Ann" });
  await expect(page.getByRole("button", { name: /Blocked/ })).toBeVisible();
  await expect(chosen).toBeVisible();

  reply.release();
  await expect(page.getByText("Not just now.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Owner: Ann" })).toBeVisible();
});

test("the palette finds a line in any language, and reaches pages and actions", async ({
  page,
  board,
  project,
  files,
}) => {
  await files.replace(HL, "## 10.", "Каталог кэшируется на час.\n\n## 10.");
  await page.goto(routes.project(project));
  await expect(page.getByRole("table")).toBeVisible();
  async function choose(typed: string, name: RegExp) {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("dialog").getByRole("combobox").fill(typed);
    await expect(page.getByRole("option", { name, selected: true })).toBeVisible();
    await page.keyboard.press("Enter");
  }

  await choose("кэширу", /HL-AB-1.*Каталог кэшируется на час/);
  await expect(page.locator("[data-target]")).toHaveText("Каталог кэшируется на час.");
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("dialog").getByRole("combobox").pressSequentially("ab-2\n");
  await expect(page).toHaveURL(routes.task(project, "AB-2"));
  await choose("members", /Members/);
  await expect(page).toHaveTitle("Members · Settings · swarmboard");
  await page.reload();
  await expect(page.getByRole("heading", { name: "Members" })).toBeVisible();
  await choose("", /AB-2/);
  await expect(page.getByRole("heading", { name: "Shrink the images" })).toBeVisible();
  const other = await board.api.call(createProject, { name: `Beside ${project}` });
  await board.api.call(createTask, { project: other.slug, title: `Quarry ${project}` });
  await choose(`quarry ${project}`, /Quarry.*T-1 · Beside/);
  await expect(page).toHaveURL(routes.task(other.slug, "T-1"));
  await choose("new task", /New task/);
  await expect(page.getByRole("dialog", { name: "New task" }).getByLabel("Title")).toBeFocused();
});

test("a viewer is offered nothing that they may not do", async ({ person, project }) => {
  const { page } = await person("viewer");
  await page.goto(routes.project(project));
  await expect(page.getByRole("link", { name: "Cache the catalogue" })).toBeVisible();
  await expect(page.getByRole("button", { name: /New task|Status of|Actions for/ })).toHaveCount(0);
  await page.goto(routes.editFile(project, HL));
  await expect(page.getByRole("tablist", { name: "View" }).getByRole("tab")).toHaveText([
    "Read",
    "Source",
    /History/,
  ]);
  await page.goto(routes.settings("backup"));
  await expect(page.getByText("No access")).toBeVisible();
  await expect(page.getByRole("link", { name: /Download/ })).toHaveCount(0);
});
