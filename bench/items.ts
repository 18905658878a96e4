import assert from "node:assert/strict";
import { createProject } from "@/lib/projects/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { followRun, startRun } from "@/lib/runs/contracts";
import { startModelServer } from "@/lib/testing/model-server";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { growth, race, type Result } from "./measure";
import { PROJECT, type Setting } from "./setting";

const TURNS = 3;
const SWARM = smallSwarm({
  kind: "document",
  stages: ["probe", "merge"],
  each: { probe: { each: "items" } },
});

/** The model answers at once, so a run's time is the board's own. */
export async function items(setting: Setting): Promise<Result[]> {
  const model = await startModelServer(() => ["# Notes\n\n", "This lead holds up. ".repeat(40)]);
  setting.onEnd(model.close);
  const { api } = await setting.board(model.env);
  const { slug: project } = await api.call(createProject, { name: PROJECT });
  const { key: task } = await api.call(createTask, { project, title: "Leads" });

  const runWith = (count: number) => async () => {
    const leads = Array.from({ length: count }, (_, index) => `Lead ${index + 1}`);
    const swarm = { swarm: "small", swarmSource: SWARM, model: "compatible:small" };
    const { id } = await api.call(startRun, { project, task, ...swarm, items: leads });
    let status = "";
    for await (const { data } of api.stream(followRun, { run: id }))
      if (data.type === "run.status") status = data.status;
    assert.equal(status, "done");
    assert.equal(model.calls.splice(0).length, count + 1);
  };
  return [growth("A stage of 100 items, against 10", await race(TURNS, runWith(100), runWith(10)), 12)];
}
