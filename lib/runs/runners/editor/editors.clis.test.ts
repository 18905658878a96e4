import { execSync } from "node:child_process";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { mcpUrl } from "@/lib/swarms/bundles/board";
import { buildBundle } from "@/lib/swarms/bundles/build-bundle";
import { TARGETS } from "@/lib/swarms/bundles/targets";
import { db } from "@/lib/core/db/client";
import { getAttempt, getRun } from "@/lib/runs/contracts";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { ADMIN_TOKEN, restClient } from "@/lib/testing/api";
import { auditSwarm, install, leadsSwarm } from "@/lib/testing/bundles";
import {
  addressOf,
  callBoard,
  clearReply,
  coordinate,
  isCoordinator,
  startAgent,
  startSwarm,
  WAIT,
} from "@/lib/testing/clis/coordinator";
import { BINARIES } from "@/lib/testing/clis/install";
import { sandbox, type Cli } from "@/lib/testing/clis/sandbox";
import { useDatabase } from "@/lib/testing/database";
import type { Script, Step } from "@/lib/testing/model-server";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { projectWithTask } from "@/lib/testing/runs";
import { serveApi } from "@/lib/testing/serve-api";

useDatabase();

const REPLY = 'Findings: "quoted", $HOME, `ticks` and Тест.';
const WITH_TOKEN = { SWARMBOARD_TOKEN: ADMIN_TOKEN };

// Stands in for the person who trusts the hook, which Codex otherwise asks for in its terminal.
const TRUST_HOOKS = { codex: ["--dangerously-bypass-hook-trust"], "claude-code": [] };

async function runGather(cli: Cli, url: string, project: string) {
  const { root, folder, run } = await sandbox(coordinate(cli, ["audit-gather"], REPLY));
  install(buildBundle(auditSwarm(), cli, { board: { url, project } }), folder);
  const args = [...startSwarm(cli, `${TARGETS[cli].entry("audit").command} T-1`), ...TRUST_HOOKS[cli]];
  return { root, ...(await run(cli, args, WITH_TOKEN)) };
}

/** Adds the board's MCP server by the install page's command. Returns the arguments that allow its tools. */
function connect(cli: Cli, { folder, env }: Awaited<ReturnType<typeof sandbox>>, url: string): string[] {
  const PATH = [path.dirname(BINARIES[cli]), path.dirname(process.execPath)].join(path.delimiter);
  const command = TARGETS[cli].addMcpServer!(mcpUrl({ url }));
  execSync(command, { cwd: folder, env: { NODE_ENV: "production", PATH, ...env[cli] }, stdio: "pipe" });
  const settings = ['default_tools_approval_mode="approve"', "required=true"];
  return cli === "codex"
    ? settings.flatMap((setting) => ["-c", `mcp_servers.swarmboard.${setting}`])
    : ["--allowedTools", "mcp__swarmboard"];
}

const LEADS = ["Redis", "Kafka", "Postgres"];
const PROBES = LEADS.map((_, index) => `probe.${index + 1}`);
const REPLIES: Record<string, string> = {
  plan: `## Leads\n\n${LEADS.map((lead) => `- ${lead}`).join("\n")}`,
  ...Object.fromEntries(LEADS.map((lead, index) => [PROBES[index], `Found on ${lead}`])),
  "draft~1": "First draft",
  "referee~1": "Too thin\n\nOUTCOME: REVISE",
  "draft~2": "Second draft",
  "referee~2": "Sound\n\nOUTCOME: APPROVE",
  polish: "Final text",
};

/** A model that takes the coordinator's steps through the leads swarm, and answers as each of its agents. */
function followLeads(cli: Cli, project: string): Script {
  let seen = "";
  const board = (tool: string, stage: string, more = {}) =>
    callBoard(cli, tool, { project, swarm: "leads", task: "T-1", stage, ...more });
  function* runAgents(ids: string[], task: (index: number) => string = () => "") {
    yield ids.map((id, index) => startAgent(cli, `leads-${id.replace(/\W.*/, "")}`, id, task(index)));
    while (cli === "codex" && !ids.every((id) => seen.includes(REPLIES[id]!.split("\n")[0]!))) yield [WAIT];
  }
  function* runItems() {
    const item = (index: number) => `\n\n## Your item\n\n${LEADS[index]}`;
    if (cli !== "codex") return yield* runAgents(PROBES, item);
    for (const [index, id] of PROBES.entries()) {
      yield* runAgents([id], () => item(index));
      yield [clearReply(id)];
      while (!seen.includes(`CLEARED ${id}`)) yield [WAIT];
    }
  }
  const report = (id: string) => board("reportStage", id, { text: REPLIES[id] });
  function* coordinator(): Generator<Step[]> {
    yield* runAgents(["plan"]);
    yield [board("awaitGate", "probe")];
    yield* runItems();
    yield PROBES.toReversed().map(report);
    for (const id of ["draft~1", "referee~1", "draft~2", "referee~2"]) {
      yield* runAgents([id], () => (id === "draft~2" ? `\n\n${REPLIES["referee~1"]}` : ""));
      yield [report(id)];
    }
    yield* runAgents(["polish"]);
  }

  const steps = coordinator();
  const asked = new Set<string>();
  return async function* (call) {
    if (isCoordinator(call)) {
      seen = call.all;
      return yield* steps.next().value ?? ["Done."];
    }
    const id = Object.keys(REPLIES).find((one) => call.all.includes(addressOf(cli, one)))!;
    if (asked.has(id)) return yield `CLEARED ${id}`;
    asked.add(id);
    // No item answers until all have been asked, so Claude Code must run them at once.
    if (cli !== "codex" && PROBES.includes(id))
      await vi.waitUntil(() => PROBES.every((one) => asked.has(one)), 20_000);
    yield REPLIES[id]!;
  };
}

describe.each(["claude-code", "codex"] as const)("%s", (cli) => {
  test("reports an agent's reply through the bundle's hook, and no local path is kept", async () => {
    const board = await projectWithTask();
    const run = await board.start({ swarmSource: stringifySwarm(auditSwarm()), model: "editor" });
    const { root } = await runGather(cli, await serveApi(), board.slug);

    await expect
      .poll(async () => (await restClient().call(getAttempt, { run, stage: "gather" })).output)
      .toBe(REPLY);
    expect(JSON.stringify(await db().runEvent.findMany())).not.toContain(path.basename(root));
  });

  test("fans out and loops with fresh agents, and each reply reaches its instance on the board", async () => {
    const board = await projectWithTask();
    const run = await board.start({ swarmSource: stringifySwarm(leadsSwarm()), model: "editor" });
    const [box, url] = [await sandbox(followLeads(cli, board.slug)), await serveApi()];
    install(buildBundle(leadsSwarm(), cli, { board: { url, project: board.slug } }), box.folder);
    const args = [...startSwarm(cli, `${TARGETS[cli].entry("leads").command} T-1`), ...TRUST_HOOKS[cli]];
    const { code, err } = await box.run(cli, [...args, ...connect(cli, box, url)], WITH_TOKEN);
    expect(code, err).toBe(0);

    const { calls } = box.model;
    const sentTo = (id: string) =>
      JSON.stringify(
        calls.find((call) => !isCoordinator(call) && call.all.includes(addressOf(cli, id)))?.raw.body,
      );
    for (const [index, id] of PROBES.entries()) {
      expect(sentTo(id)).toContain("The Mindset of probe.");
      expect(sentTo(id)).toContain(`## Your item\\n\\n${LEADS[index]}`);
      expect(LEADS.filter((lead) => sentTo(id).includes(lead))).toEqual([LEADS[index]]);
    }
    for (const lead of LEADS) expect(calls.findLast(isCoordinator)?.all).toContain(`Found on ${lead}`);
    expect(sentTo("draft~2")).toContain("Too thin");
    expect(sentTo("referee~2")).not.toMatch(/First draft|Too thin/);
    expect(calls.findLast(isCoordinator)?.all).toMatch(
      /probe\.3[^]*anotherRound\W+true[^]*anotherRound\W+false/,
    );

    await expect.poll(async () => (await restClient().call(getRun, { run })).status).toBe("done");
    const file = (name: string) => board.read(`${TASK_FOLDER}/${name}`);
    expect(await file("swarms/leads/2_probe.md")).toMatch(/on Redis[^]*on Kafka[^]*on Postgres/);
    expect([await file("swarms/leads/3_draft.md"), await file("ANSWER.md")]).toEqual([
      "Second draft",
      "Final text",
    ]);
    expect(await db().outsideReport.count({ where: { projectId: board.id } })).toBe(0);
  });

  test("goes on when the board does not answer", async () => {
    const { code, out } = await runGather(cli, await serveApi({ answers: false }), "any");
    expect([code, out]).toEqual([0, expect.stringContaining("Done.")]);
  });

  test("reaches the MCP server by the install page's command", async () => {
    const board = await projectWithTask();
    const input = { project: board.slug, swarm: "audit", stage: "gather", text: REPLY };
    const steps = [callBoard(cli, "reportStage", input)];
    const box = await sandbox(() => [steps.shift() ?? "Done."]);
    const { run, model } = box;
    await run(cli, [...startSwarm(cli, "Report it."), ...connect(cli, box, await serveApi())], WITH_TOKEN);
    expect(model.calls.at(-1)?.all).toContain("unmatched");
    expect(await db().outsideReport.findMany({ where: { projectId: board.id } })).toMatchObject([
      { text: REPLY },
    ]);
  });
});
