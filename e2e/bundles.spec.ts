import fs from "node:fs";
import path from "node:path";
import { textsInZip } from "@/lib/testing/zip";
import { reportStage } from "@/lib/runs/runners/editor/contracts";
import { routes } from "@/lib/core/routes";
import { saveSwarm } from "@/lib/swarms/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { runPage } from "./support/runs";
import { expect, expectAccessible, test } from "./support/test";

test("the zip holds what the preview shows", async ({ page, project, board }) => {
  await page.goto(routes.swarmExport(project, "research"));
  await page.getByRole("radio", { name: /Codex/ }).click();
  await page.getByRole("switch", { name: "Report to this board" }).click();
  await page.getByRole("button", { name: "research-swarm-codex/SKILL.md" }).click();
  const skill = ".agents/skills/research-swarm-codex/SKILL.md";
  await expect(page.getByRole("region", { name: skill })).toContainText(`--project ${project}`);
  await expectAccessible(page);

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download zip" }).click();
  const files = await textsInZip(fs.readFileSync(await (await downloading).path()));
  expect(files[skill]).toBe(await page.getByRole("region", { name: skill }).textContent());
  expect(files[".tfw/workflows/research/install/codex.md"]).toContain(`${board.url}/api/mcp`);
});

test("an eliminated configuration cannot be downloaded", async ({ page, project, board }) => {
  const source = smallSwarm({ platforms: { "claude-code": { agent: "team" } } });
  await board.api.call(saveSwarm, { project, swarm: "small", source, baseVersion: 0 });
  await page.goto(routes.swarmExport(project, "small"));
  await expect(page.getByText("This swarm cannot be exported for Claude Code")).toBeVisible();
  await expect(page.getByRole("button", { name: "Download zip" })).toBeDisabled();

  await page.getByRole("link", { name: "How the platforms differ" }).click();
  await expect(page.getByRole("row", { name: /^Codex .*Developer message/ })).toBeVisible();
  await expectAccessible(page);
});

test("a report that matches no run goes from the inbox to a gate", async ({ page, project, board }) => {
  const { key } = await board.api.call(createTask, { project, title: "A cache" });
  await board.api.call(reportStage, {
    project,
    swarm: "research",
    stage: "briefing",
    text: "Measure the reads.",
    context: ["src/prices.ts"],
  });
  await page.goto(routes.inbox);
  await page.getByRole("link", { name: /has no run for .* report of Briefing/ }).click();
  await expect(page.getByText("Measure the reads.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("combobox", { name: "Task" }).fill(key);
  await page.getByRole("button", { name: "Attach to the task" }).click();
  await page.getByRole("button", { name: "Open the run" }).click();
  await runPage(page).showMindsetAndContext();
  await expect(page.getByRole("list", { name: "Reported by the editor" })).toContainText("prices.ts");
  await expect(page.getByRole("button", { name: /^Approve/ })).toBeVisible();
});

test("existing agent files become a swarm in the Designer", async ({ page, project }) => {
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.goto(routes.swarms(project));
  await page.getByRole("button", { name: "Import" }).click();
  await page
    .getByLabel("Files to import")
    .setInputFiles([
      file("probe.md", "---\nname: audit-probe\ndescription: Looks around\n---\nLook everywhere."),
      file("weigh.toml", 'name = "audit-weigh"\ndeveloper_instructions = "Weigh it."'),
      file("notes.md", "Not an agent."),
    ]);
  await expect(page.getByText("Its stages: probe, weigh")).toBeVisible();
  await expect(page.getByText("notes.md is skipped")).toBeVisible();

  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByLabel("Name")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(routes.swarm(project, "audit")));
});

test("a repository's folder gives its agents, with all that they lose", async ({
  page,
  project,
}, testInfo) => {
  const folder = testInfo.outputPath("shop");
  const files = {
    ".claude/agents/mender.md": "---\nname: mender\ndescription: Mends\npermissionMode: plan\n---\nMend it.",
    ".codex/config.toml": '[agents.tax-auditor]\ndescription = "Audits"\nconfig_file = "roles/tax.toml"',
    ".codex/roles/tax.toml": 'developer_instructions = "Audit it."',
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  await page.goto(routes.swarms(project));
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByLabel("Folder to import").setInputFiles(folder);
  await expect(page.getByText("Its stages: mender, tax-auditor")).toBeVisible();
  await expect(page.getByText(/mender.md: .*permissionMode.* had all tools/)).toBeVisible();
});
