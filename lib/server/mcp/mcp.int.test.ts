import { expect, test } from "vitest";
import { operations } from "../api/registry";
import { createToken, revokeToken } from "@/lib/accounts/contracts";
import { decideGate } from "@/lib/runs/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { mcpClient } from "@/lib/testing/mcp";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask } from "@/lib/testing/runs";

useDatabase();

let people = 0;

async function connect(scope: "read" | "report" | "full") {
  const person = await addPerson(`Owner${++people}`, "owner");
  const { id, token } = await person.call(createToken, { name: "Agent", scope });
  return { ...(await mcpClient(token)), revoke: () => person.call(revokeToken, { id }) };
}

test("an agent reads the task and its stage's prompt, submits, and sees the gate", async () => {
  const board = await projectWithTask();
  const [project, run] = [board.slug, await board.start({ model: "editor" })];
  const { call } = await connect("report");

  expect(await call("listTasks", { project })).toMatchObject({ items: [{ key: "T-1" }] });
  expect(await call("getTask", { project, task: "T-1" })).toMatchObject({
    hypotheses: [{ id: "H1" }, { id: "H2" }],
  });
  expect(JSON.stringify(await call("getAttempt", { run, stage: "briefing" }))).toContain(
    "## Mindset: Strategist",
  );
  await call("submitReply", { run, stage: "briefing", text: "The plan." });

  const gate = { project, task: "T-1", swarm: "research", stage: "briefing", seconds: 0 };
  expect(await call("awaitGate", gate)).toMatchObject({ state: "waiting" });
  await as()(decideGate, { run, stage: "briefing", decision: "approve" });
  expect(await call("awaitGate", gate)).toMatchObject({ state: "approved" });
});

test("the tools are the registry's, as far as the token reaches, and none decides a gate", async () => {
  const [read, full] = [await connect("read"), await connect("full")];
  const { tools } = await full.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(
    operations.filter(({ contract }) => contract.mcp).map(({ contract }) => contract.name),
  );
  expect((await read.client.listTools()).tools).toEqual(
    tools.filter(({ annotations }) => annotations?.readOnlyHint),
  );
  await expect(full.call("decideGate")).rejects.toThrow("There is no tool decideGate");
});

test("bad input is refused with its field", async () => {
  const { call } = await connect("report");
  const { slug: project } = await projectWithTask();
  await expect(
    call("reportStage", { project, swarm: "research", stage: "gather", text: " " }),
  ).rejects.toMatchObject({
    code: "invalid",
    message: "text: is empty",
  });
  await expect(call("listTasks")).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("project"),
  });
});

test("a wrong token is 401, and a revoked one stops working at once", async () => {
  await expect(mcpClient("wrong")).rejects.toMatchObject({ code: 401 });
  const { call, revoke } = await connect("read");
  await call("listProjects");
  await revoke();
  await expect(call("listProjects")).rejects.toMatchObject({ code: 401 });
});
