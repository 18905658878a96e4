import fs from "node:fs";
import { submitReply } from "@/lib/runs/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { BOARD_TOKEN, launch, runCommand } from "@/lib/testing/board";
import { fileOf, presetScript } from "@/lib/testing/model-server";
import { readView } from "@/lib/testing/run-events";
import { smallSwarm, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { startOnNewTask } from "./support/runs";
import { expect, test } from "./support/test";

test("a run outlives kill -9 in the middle of a stage, and so does the command that watches it", async ({
  board,
  model,
  project,
}, testInfo) => {
  const { api } = board;
  const remote = { SWARMBOARD_URL: board.url, SWARMBOARD_TOKEN: BOARD_TOKEN };
  await api.call(createTask, { project, key: "T-1", title: "A cache" });
  const swarm = testInfo.outputPath("small.yaml");
  fs.writeFileSync(swarm, smallSwarm({ each: { conclude: { gate: "human" } } }));
  model.script = (call) => (model.calls.length === 2 ? ["HALF", { fault: "stall" }] : presetScript(call));

  const watcher = launch(
    ["run", "T-1", "--project", project, "--swarm", swarm, "--model", "compatible:small", "--watch"],
    remote,
  );
  await expect.poll(() => watcher.output.stdout).toContain("HALF");
  const [run] = watcher.output.stdout.split("\n");
  await board.restart("SIGKILL");

  await expect
    .poll(() => watcher.output.stderr, { timeout: 60_000 })
    .toContain(`swarmboard gate ${run} conclude approve`);
  expect(await runCommand(["gate", run, "conclude", "revise"], remote)).toMatchObject({ code: 2 });
  expect(await board.cli("gate", run, "conclude", "approve")).toBe("Approved conclude. The run is done.\n");
  expect(await runCommand(["gate", run, "conclude", "approve"], remote)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("has already approved"),
  });

  const { code, stdout } = await watcher.ended;
  expect(code).toBe(0);
  expect(stdout.match(/HALF|first draft of \S+/g)).toEqual([
    "first draft of 1_look.md.",
    "HALF",
    "first draft of 2_doubt.md.",
    "first draft of RES.md.",
  ]);
  expect(model.calls.map(fileOf)).toEqual(["1_look.md", "2_doubt.md", "2_doubt.md", "RES.md"]);
  expect(model.calls.filter(({ all }) => all.includes("HALF"))).toEqual([]);
  expect((await readView(api, run)).stages[1].attempts).toMatchObject([
    { status: "interrupted", output: "HALF" },
    { status: "done" },
  ]);
});

test("a file in the way is settled, and the run adopted, by the commands that are printed", async ({
  board,
  project,
  files,
}) => {
  const remote = { SWARMBOARD_URL: board.url, SWARMBOARD_TOKEN: BOARD_TOKEN };
  const swarmSource = smallSwarm({ stages: ["look"], each: { look: { gate: "human" } } });
  const run = (await startOnNewTask(board, project, { swarmSource, model: "hand" })).split("/").at(-1);
  const path = `${TASK_FOLDER}/research/iter1/1_look.md`;
  await board.api.call(submitReply, { run, stage: "look", text: "# Ours" });
  await files.save(path, "# Theirs");
  /** Runs a command, and then the last one that it suggests. */
  async function follow(args: string[]) {
    const first = await runCommand(args, remote);
    const next = [...first.stderr.matchAll(/: swarmboard (.*)/g)].at(-1)[1];
    return [first, await runCommand(next.split(" "), remote)];
  }

  const [approved, shown] = await follow(["gate", run, "look", "approve"]);
  expect(approved).toMatchObject({ code: 1, stderr: expect.stringContaining("not saved") });
  expect(shown).toMatchObject({ stdout: "# Theirs\n", stderr: expect.stringContaining("keep --revision 1") });
  await board.cli("settle", run, "look", "fork");

  const [plan, adopted] = await follow(["adopt", run, "--iteration", "1", "--replace", "look"]);
  expect(plan.stdout).toMatch(/iteration 1 of T-1[^]*replace +tasks\/.*1_look\.md/);
  expect(adopted.stdout).toBe("Adopted as iteration 1 of T-1.\n");
  expect(await files.read(path)).toBe("# Ours");
});
