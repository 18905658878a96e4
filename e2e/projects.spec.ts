import fs from "node:fs/promises";
import { zipOf } from "@/lib/core/zip";
import { textsInZip } from "@/lib/testing/zip";
import { routes } from "@/lib/core/routes";
import { HL, RES, SAMPLE } from "@/lib/testing/sample-files";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { expect, test } from "./support/test";

const zipFile = async (name: string, files: Record<string, string>) => ({
  name,
  mimeType: "application/zip",
  buffer: Buffer.from(await zipOf(files)),
});

test("a zip comes in with its warnings, and exports as it came", async ({ page }) => {
  const files = { ...SAMPLE, [RES]: SAMPLE[RES].replace("✅ Confirmed", "purple") };
  await page.goto(routes.import());
  await page
    .getByLabel("Zip")
    .setInputFiles({ name: "notes.zip", mimeType: "application/zip", buffer: Buffer.from("no zip") });
  await expect(page.getByRole("main").getByRole("alert")).toContainText("notes.zip is not a readable zip");

  await page
    .getByLabel("Zip")
    .setInputFiles(await zipFile("corner-shop.zip", { ...files, ".env": "KEY=1", "app.js": "" }));
  await expect(page.getByLabel("Project name")).toHaveValue("corner-shop");
  await page.getByRole("button", { name: "Import 3 files" }).click();
  await expect(page.getByText("The project has 2 tasks.")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: ".env" })).toContainText("may hold secrets");
  await expect(page.getByRole("listitem").filter({ hasText: "app.js" })).toContainText("not Markdown");
  await expect(page.getByRole("link", { name: `${RES}:7` })).toBeVisible();

  await page.getByRole("link", { name: "Open the project" }).click();
  await page.getByRole("button", { name: "Import and export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Export as zip" }).click();
  const exported = await fs.readFile(await (await download).path());
  expect(await textsInZip(exported, "corner-shop-export/")).toEqual(files);
  await expect(page.getByText("It leaves behind the activity log")).toBeVisible();
});

test("importing again keeps an edit made on the board, until the copy is chosen", async ({
  page,
  project,
  files,
}) => {
  await files.import(SAMPLE);
  await files.replace(HL, "a few pages", "ten pages");
  await page.goto(routes.import(project));
  await page
    .getByLabel("Zip")
    .setInputFiles(await zipFile("shop.zip", { ...SAMPLE, [HL]: `${SAMPLE[HL]}\nMore.\n` }));
  await page.getByRole("button", { name: "Import 3 files" }).click();
  await expect(page.getByRole("group").filter({ hasText: "1 file kept" })).toContainText(HL);
  expect(await files.read(HL)).toContain("ten pages");

  await page.getByRole("button", { name: `Compare ${HL}` }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("ten pages");
  await files.replace(HL, "ten pages", "nine pages");
  await dialog.getByRole("button", { name: "Use this copy" }).click();
  await expect(dialog).toContainText("changed on the board again");
  await expect(dialog).toContainText("nine pages");
  await dialog.getByRole("button", { name: "Use this copy" }).click();
  await expect(dialog).toBeHidden();
  expect(await files.read(HL)).toContain("More.");
});

test("a checkout is linked and unlinked, and a folder that is not there is refused", async ({
  page,
  project,
}) => {
  const parent = await fs.realpath(temporaryFolder());
  const checkout = `${parent}/checkout`;
  await page.goto(routes.projectSettings(project));
  const folder = page.getByLabel("Checkout folder");
  await folder.fill(checkout);
  await folder.press("Enter");
  await expect(page.getByRole("main").getByRole("alert")).toContainText(checkout);

  await fs.mkdir(checkout);
  for (const name of ["app.js", "README.md", ".env"]) await fs.writeFile(`${checkout}/${name}`, "text");
  await page.getByRole("button", { name: "Link checkout" }).click();
  await expect(folder).toHaveAccessibleDescription("Agents see 2 files there.");
  await page.reload();
  await expect(folder).toHaveValue(checkout);

  await page.getByRole("button", { name: "Unlink" }).click();
  await expect(folder).toHaveAccessibleDescription(/None is linked/);
  await expect(folder).toBeEmpty();
  removeFolder(parent);
});

test("a project is renamed, and deleted once its name is typed", async ({ page, project }) => {
  await page.goto(routes.projectSettings(project));
  await page.getByLabel("Name", { exact: true }).fill(`Renamed ${project}`);
  await page.getByRole("button", { name: "Rename", exact: true }).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).toContainText(`Renamed ${project}`);

  await page.getByRole("button", { name: "Delete…" }).click();
  await expect(page.getByRole("button", { name: "Delete project" })).toBeDisabled();
  await page.getByLabel("to confirm").fill(project);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Example project" })).toBeVisible();
  await expect(page.getByRole("link", { name: project })).toHaveCount(0);
});
