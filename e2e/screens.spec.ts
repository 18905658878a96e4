import fs from "node:fs";
import type { Page } from "@playwright/test";
import { startExperiment } from "@/lib/experiments/contracts";
import { createInvitation, createPasswordReset } from "@/lib/accounts/contracts";
import { routes } from "@/lib/core/routes";
import { experimentScript } from "@/lib/testing/experiments";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { addTask } from "./support/runs";
import { expect, expectSound, OWNER, test } from "./support/test";

/** Every page under app/, as the pattern of its address. */
const PAGES = fs
  .readdirSync("app", { recursive: true, encoding: "utf8" })
  .filter((file) => /(^|\/)page\.tsx$/.test(file))
  .map((file) => `/${file}`.replace(/\/\(\w+\)|\/page\.tsx$/g, "") || "/");

const RES = "tasks/SWARM-1__swarm_mode/research/iter2/RES.md";
const IN_THE_EXAMPLE = {
  project: "example",
  task: "SWARM-1",
  hypothesis: "H1",
  source: "S1",
  swarm: "research",
  path: RES,
};
const REDIRECTS = { "/": routes.projects, "/settings": routes.settings("account") };
const OTHER_VIEWS = ["/p/[project]?view=board", "/p/[project]/files/[[...path]]?view=edit"];

/** These take more than the example, and are checked below, or in journey.spec.ts. Any other page is opened as it is. */
const SET_UP = [
  "/setup",
  "/sign-in",
  "/invite/[token]",
  "/reset/[token]",
  "/p/[project]/runs/[run]",
  "/p/[project]/experiments/[experiment]",
];

async function visit(page: Page, pattern: string) {
  const address = pattern.replace(/\[+\.*(\w+)\]+/g, (_, name) => {
    expect(IN_THE_EXAMPLE, `a value for [${name}], or a test of its own`).toHaveProperty(name);
    return IN_THE_EXAMPLE[name];
  });
  await page.goto(address);
  await expect(page).toHaveURL(REDIRECTS[pattern] ?? address);
  if (!REDIRECTS[pattern]) await expectSound(page);
}

// Pages share a tab, because a new one must fetch and compile every script again.
const PER_TAB = 8;
const patterns = [...PAGES.filter((one) => !SET_UP.includes(one)), ...OTHER_VIEWS].sort();

for (let first = 0; first < patterns.length; first += PER_TAB) {
  const some = patterns.slice(first, first + PER_TAB);
  test(`the pages from ${some[0]} to ${some.at(-1)} are accessible and fit a phone`, async ({
    page,
    pageErrors,
  }) => {
    test.slow();
    for (const pattern of some)
      await test.step(pattern, async () => {
        await visit(page, pattern);
        expect(pageErrors).toEqual([]);
      });
  });
}

test("the pages before signing in are accessible and fit a phone", async ({ visitor, board }) => {
  const invitation = await board.api.call(createInvitation, { email: "guest@example.com", role: "viewer" });
  const reset = await board.api.call(createPasswordReset, { email: OWNER.email });
  const page = await visitor();
  for (const address of ["/sign-in", invitation.path, reset.path]) {
    await page.goto(address);
    await expect(page.getByLabel(/^e-?mail/i)).toBeVisible();
    await expectSound(page);
  }
});

test("a run at its gate is accessible and fits a phone", async ({ page, openRun }) => {
  const run = await openRun();
  await run.reach("Briefing");
  await expectSound(page);
});

test("an experiment's result and ballot are accessible and fit a phone", async ({
  page,
  board,
  project,
  model,
}) => {
  model.script = experimentScript;
  await addTask(board, project);
  const swarm = { swarm: "small", swarmSource: smallSwarm({ stages: ["conclude"] }), execution: "multi" };
  const arms = ["sharp", "dull"].map((label) => ({ ...swarm, label, model: `compatible:${label}` }));
  const plan = { tasks: ["T-1"], arms, trials: 1, judges: ["compatible:fair"] };
  const { id } = await board.api.call(startExperiment, { project, ...plan });
  await page.goto(routes.experiment(project, id));
  await expect(page.getByRole("heading", { name: "Result" })).toBeVisible();
  await expectSound(page);

  await page.getByRole("link", { name: "Judge 1 pair" }).click();
  await expect(page.getByRole("region", { name: "Output A" })).toBeVisible();
  await expectSound(page);
});

test("on a phone the menu leads to a page, and closes", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(routes.project("example"));
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("dialog").getByRole("link", { name: "Swarms" }).click();
  await expect(page.getByRole("heading", { name: "Swarms", level: 1 })).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
});
