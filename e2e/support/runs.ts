import { expect, type Page } from "@playwright/test";
import type { InputOf } from "@/lib/core/api/contract";
import { saveFile } from "@/lib/projects/documents/contracts";
import { routes } from "@/lib/core/routes";
import { startRun } from "@/lib/runs/contracts";
import type { TestBoard } from "@/lib/testing/board";
import { TASK_FILES } from "@/lib/testing/small-swarm";

/** The parts of a run's page. */
export function runPage(page: Page) {
  const pane = (name: string) => page.getByRole("region", { name, exact: true });
  const gate = page.getByRole("group", { name: "Gate" });
  const stage = (title: string) =>
    page.getByRole("navigation", { name: "Stages" }).getByRole("button", { name: title });
  return {
    mindset: pane("Mindset"),
    context: pane("Context"),
    output: pane("Output"),
    items: pane("Items"),
    gate,
    stage,
    /** Waits until the page has come to this stage's gate by itself. */
    async reach(title: string) {
      await expect(stage(title).and(page.locator("[aria-current]"))).toContainText("Needs review");
    },
    /** A gate hides them until they are asked for. */
    showMindsetAndContext: () => page.getByRole("button", { name: /^Mindset and context/ }).click(),
    approve: () => gate.getByRole("button", { name: "Approve", exact: true }).click(),
  };
}

export async function addTask(board: TestBoard, project: string) {
  for (const [path, text] of Object.entries(TASK_FILES))
    await board.api.call(saveFile, { project, path, text, baseRevision: 0 });
}

/** Starts a run of a new task T-1, and returns its page's address. */
export async function startOnNewTask(
  board: TestBoard,
  project: string,
  request: Partial<InputOf<typeof startRun>> = {},
) {
  await addTask(board, project);
  const { id } = await board.api.call(startRun, {
    project,
    task: "T-1",
    swarm: "research",
    model: "compatible:small",
    ...request,
  });
  return routes.run(project, id);
}

/** A point at which a model's script stands still until the test lets it go on. */
export function pause() {
  let release = () => {};
  const over = new Promise<void>((resolve) => (release = resolve));
  return { over, release };
}
