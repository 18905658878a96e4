import { getFile, saveFile } from "@/lib/projects/documents/contracts";
import { routes } from "@/lib/core/routes";
import { UNCLEAR, UNCLEAR_RES } from "@/lib/testing/unclear-project";
import { expect, expectAccessible, test } from "./support/test";

test("a guess looks like one until a person settles it, by key or on a model's proposal", async ({
  page,
  project,
  board: { api },
  model,
}) => {
  for (const [path, text] of Object.entries(UNCLEAR))
    await api.call(saveFile, { project, path, text, baseRevision: 0 });
  const res = async () => (await api.call(getFile, { project, path: UNCLEAR_RES })).text;
  const current = page.getByRole("list", { name: "Unclear" }).locator("[aria-current]");

  await page.goto(routes.task(project, "UN-1", "space"));
  await expect(page.getByRole("row", { name: /^C2/ })).toContainText("Survives? guess");
  await expect(page.getByText("3 unclear outcomes not counted")).toBeVisible();
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.getByRole("row", { name: /^H2/ })).toContainText("Confirmed? guess");
  await expect(page.getByRole("button", { name: "Confirmed 1 + 1 guess" })).toBeVisible();
  await page.getByRole("link", { name: "Settle what is unclear" }).click();

  await expect(current).toContainText("Confirmed, I think");
  await page.keyboard.press("4");
  await expect(current).toContainText("Ask again in spring");
  await expect.poll(res).toContain("| refuted — the author wrote: **Confirmed**, I think |");
  await page.keyboard.press("u");
  await expect(current).toContainText("Confirmed, I think");
  expect(await res()).toBe(UNCLEAR[UNCLEAR_RES]);

  model.script = () => [
    "1: partial — it holds at night only\n2: unclear\n3: survived\n4: eliminated\n5: eliminated",
  ];
  await page.getByRole("button", { name: "Ask a model" }).click();
  await page.getByRole("button", { name: "Propose answers" }).click();
  await expect(current).toContainText("The model proposes: Partial");
  await expect(page.getByText(/Proposals: [\d,.]+k? tokens/i)).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await res()).toBe(UNCLEAR[UNCLEAR_RES]);
  await expectAccessible(page);

  await page.keyboard.press("a");
  await current.getByRole("button", { name: "Inconclusive" }).click();
  for (const key of "122") await page.keyboard.press(key);
  await expect(page.getByText("Nothing is unclear")).toBeVisible();
  await page.getByRole("main").getByRole("link", { name: "UN-1" }).click();
  await expect(page.getByRole("row", { name: /^H2/ })).toContainText(
    "PartialThe author wrote: Confirmed, I think",
  );
  await expect(page.getByRole("row", { name: /^H3/ })).toContainText("Inconclusive");
  await expect(page.getByRole("link", { name: "Settle what is unclear" })).toBeHidden();
});
