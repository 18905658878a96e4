import { execSync } from "node:child_process";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { mcpUrl } from "@/lib/swarms/bundles/board";
import { buildBundle } from "@/lib/swarms/bundles/build-bundle";
import { TARGETS } from "@/lib/swarms/bundles/targets";
import { db } from "@/lib/core/db/client";
import { getAttempt } from "@/lib/runs/contracts";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { ADMIN_TOKEN, restClient } from "@/lib/testing/api";
import { auditSwarm, install } from "@/lib/testing/bundles";
import { coordinate, startSwarm } from "@/lib/testing/clis/coordinator";
import { BINARIES } from "@/lib/testing/clis/install";
import { sandbox, type Cli } from "@/lib/testing/clis/sandbox";
import { useDatabase } from "@/lib/testing/database";
import { projectWithTask } from "@/lib/testing/runs";
import { serveApi } from "@/lib/testing/serve-api";

useDatabase();

const REPLY = 'Findings: "quoted", $HOME, `ticks` and Тест.';
const WITH_TOKEN = { SWARMBOARD_TOKEN: ADMIN_TOKEN };

async function runGather(cli: Cli, url: string, project: string) {
  const { root, folder, run } = await sandbox(coordinate(cli, ["audit-gather"], REPLY));
  install(buildBundle(auditSwarm(), cli, { board: { url, project } }), folder);
  // Stands in for the person who trusts the hook, which Codex otherwise asks for in its terminal.
  const trust = cli === "codex" ? ["--dangerously-bypass-hook-trust"] : [];
  const args = [...startSwarm(cli, `${TARGETS[cli].entry("audit").command} T-1`), ...trust];
  return { root, ...(await run(cli, args, WITH_TOKEN)) };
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

  test("goes on when the board does not answer", async () => {
    const { code, out } = await runGather(cli, await serveApi({ answers: false }), "any");
    expect([code, out]).toEqual([0, expect.stringContaining("Done.")]);
  });

  test("reaches the MCP server by the install page's command", async () => {
    const board = await projectWithTask();
    const input = { project: board.slug, swarm: "audit", stage: "gather", text: REPLY };
    const call =
      cli === "codex"
        ? { namespace: "mcp__swarmboard", tool: "reportStage" }
        : { tool: "mcp__swarmboard__reportStage" };
    const steps = [{ ...call, input }];
    const { folder, env, run, model } = await sandbox(() => [steps.shift() ?? "Done."]);
    const PATH = [path.dirname(BINARIES[cli]), path.dirname(process.execPath)].join(path.delimiter);
    const command = TARGETS[cli].addMcpServer!(mcpUrl({ url: await serveApi() }));
    execSync(command, { cwd: folder, env: { NODE_ENV: "production", PATH, ...env[cli] }, stdio: "pipe" });

    const allow =
      cli === "codex"
        ? [
            "-c",
            'mcp_servers.swarmboard.default_tools_approval_mode="approve"',
            "-c",
            "mcp_servers.swarmboard.required=true",
          ]
        : ["--allowedTools", "mcp__swarmboard"];
    await run(cli, [...startSwarm(cli, "Report it."), ...allow], WITH_TOKEN);
    expect(model.calls.at(-1)?.all).toContain("unmatched");
    expect(await db().outsideReport.findMany({ where: { projectId: board.id } })).toMatchObject([
      { text: REPLY },
    ]);
  });
});
