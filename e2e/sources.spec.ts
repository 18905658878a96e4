import { routes } from "@/lib/core/routes";
import { zipOf } from "@/lib/core/zip";
import { TASK_FILES, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { expect, expectAccessible, test } from "./support/test";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const filler = Array.from({ length: 60 }, (_, line) => `Line ${line}.`).join("\n\n");

test("sources are imported, added, replaced, disputed, searched and opened at a quotation", async ({
  page,
  project,
}) => {
  const files = {
    ...TASK_FILES,
    [`${TASK_FOLDER}/sales.csv`]: "Year,Sales\n2030,7\n",
    [`${TASK_FOLDER}/sources/S1__book.md`]: `---\ntitle: The book\n---\n\n<!-- page 1 -->\n\nA preface.\n\n<!-- page 2 -->\n\n${filler}\n\nMost reads repeat within a minute.\n`,
  };
  const zip = Buffer.from(await zipOf(files));
  const additions = page.getByRole("list", { name: "Adding sources" });
  await page.goto(routes.import(project));
  await page.getByLabel("Zip").setInputFiles({ name: "shop.zip", mimeType: "application/zip", buffer: zip });
  await page.getByRole("button", { name: "Import 3 files" }).click();
  await page.getByRole("button", { name: "Add as sources" }).click();
  await additions.getByRole("link", { name: "T-1/S2" }).click();
  await expect(page.getByRole("cell", { name: "2030" })).toBeVisible();

  await page.getByRole("navigation", { name: "Task" }).getByRole("link", { name: "Sources" }).click();
  await page
    .getByLabel("Files", { exact: true })
    .setInputFiles([file("bad.pdf", "no PDF"), file("sales.csv", "Year,Sales\n2030,8\n")]);
  await expect(additions).toContainText("bad.pdf is not a PDF");
  await additions.getByRole("button", { name: "Replace S2" }).click();
  await expect(additions).toContainText("S2 has new text, as revision 2");

  await page.getByRole("button", { name: "Paste text" }).click();
  await page.getByLabel("Text", { exact: true }).fill("Ada says that prices change hourly.");
  await page.reload();
  await page.getByRole("button", { name: "Paste text (unsent)" }).click();
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByRole("button", { name: "Actions for S3" }).click();
  await page.getByRole("menuitem", { name: "Mark as disputed" }).click();
  await page.getByLabel("Reason").fill("Hearsay");
  await page.getByRole("button", { name: "Mark as disputed" }).click();
  await expect(page.getByRole("row", { name: /S3 Ada says/ })).toContainText("Disputed");
  await expectAccessible(page);

  await page.getByRole("searchbox", { name: "Search passages" }).fill("Do reads repeat?");
  await page.getByRole("link", { name: "S1 The book, page 2" }).click();
  await page.getByRole("button", { name: "Previous page" }).click();
  await expect(page.getByRole("article")).toHaveText("A preface.");

  await page.goto(routes.source(project, "T-1", "S1", { page: 2, quote: "reads repeat" }));
  await expect(page.locator("mark")).toHaveText("reads repeat");
  await expect(page.locator("mark")).toBeInViewport();
});
