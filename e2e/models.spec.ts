import { deleteProvider } from "@/lib/models/contracts";
import { startRun } from "@/lib/runs/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { startTokenServer } from "@/lib/testing/model-server/vertex";
import { readView } from "@/lib/testing/run-events";
import { expect, expectAccessible, test } from "./support/test";

test("an owner adds a provider, corrects its key and prices a model, and a run uses all three", async ({
  page,
  board,
  model,
  project,
}) => {
  await page.goto("/settings/models");
  await page.getByRole("button", { name: "Add provider" }).click();
  await page.getByRole("combobox", { name: "Provider" }).selectOption("OpenRouter");
  await page.getByLabel("Address").fill(`${model.url}/compatible/v1`);
  await page.getByLabel("API key").fill("wrong");
  await page.getByRole("button", { name: "Add and test" }).click();
  const row = page.getByRole("listitem").filter({ hasText: "OpenRouter" });
  await expect(row.getByRole("alert")).toContainText("Check the API key");

  await row.getByRole("button", { name: "Actions for OpenRouter" }).click();
  await page.getByRole("menuitem", { name: "Change address or key" }).click();
  await expect(page.getByLabel("API key")).toHaveValue("");
  await page.getByLabel("API key").fill("sk-right");
  await page.keyboard.press("Enter");
  await expect(row).toContainText("Connected");
  await expectAccessible(page);

  await row.getByRole("button", { name: "2 models" }).click();
  await page.getByRole("button", { name: "Limits and prices of small" }).click();
  await page.getByLabel("Input price", { exact: true }).fill("0");
  await page.getByLabel("Output price").fill("1000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { name: "small" })).toContainText("$1000");

  await board.api.call(createTask, { project, key: "T-1", title: "A cache" });
  const trial = { project, task: "T-1", swarm: "research", onlyStage: "gather", model: "openrouter:small" };
  const { stages } = await readView(board.api, (await board.api.call(startRun, trial)).id);
  expect(stages[0].attempts[0].cost).toBe(0.02);
  expect(model.calls[0].apiKey).toBe("sk-right");

  await page.keyboard.press("Escape");
  await row.getByRole("button", { name: "Actions for OpenRouter" }).click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(row).toHaveCount(0);
});

test("each cloud has a form of its own, and a stage runs on it", async ({ page, board, model, project }) => {
  const google = await startTokenServer();
  await board.api.call(createTask, { project, key: "T-1", title: "A cache" });
  const address = page.getByLabel("Address");
  const forms = {
    async azure() {
      await page.getByLabel("Resource").fill(`${model.url}/azure/openai/v1/responses?api-version=preview`);
      await page.getByLabel("API key").fill("azure-key");
    },
    async bedrock() {
      await page.getByLabel("Region").fill("eu-west-1");
      await expect(address).toHaveValue("https://bedrock-runtime.eu-west-1.amazonaws.com");
      await address.fill(`${model.url}/bedrock`);
      await page.getByLabel("Sign in with").selectOption("access");
      await page.getByLabel("Access key ID").fill("AKIAOURS");
      await page.getByLabel("Secret access key").fill("secret");
    },
    async vertex() {
      await page.getByLabel("Project ID").fill("research");
      await expect(address).toHaveValue(
        "https://aiplatform.googleapis.com/v1/projects/research/locations/global",
      );
      await address.fill(`${model.url}/vertex/v1/projects/research/locations/global`);
      const buffer = Buffer.from(JSON.stringify(google.keyFile));
      await page
        .getByLabel("key file")
        .setInputFiles({ name: "key.json", mimeType: "application/json", buffer });
    },
  };

  await page.goto("/settings/models");
  for (const [id, fill] of Object.entries(forms)) {
    await page.getByRole("button", { name: "Add provider" }).click();
    await page.getByRole("combobox", { name: "Provider" }).selectOption(id);
    await fill();
    await page.getByRole("button", { name: "Add and test" }).click();
    await expect(page.getByRole("listitem").filter({ hasText: `${id}:…` })).toContainText("2 models");
    const trial = { project, task: "T-1", swarm: "research", onlyStage: "gather", model: `${id}:small` };
    expect((await readView(board.api, (await board.api.call(startRun, trial)).id)).status).toBe("done");
    await board.api.call(deleteProvider, { id });
  }
  expect(model.calls.map(({ apiKey }) => apiKey)).toEqual([
    "azure-key",
    expect.stringContaining("AKIAOURS"),
    expect.stringMatching(/^token-\d$/),
  ]);
  google.close();
});
