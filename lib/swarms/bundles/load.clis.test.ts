import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { findPreset } from "../presets";
import type { Swarm } from "../schema";
import { auditSwarm, install, leadsSwarm, stage } from "@/lib/testing/bundles";
import {
  addressOf,
  clearReply,
  coordinate,
  isCoordinator,
  startAgent,
  startSwarm,
  WAIT,
} from "@/lib/testing/clis/coordinator";
import { sandbox, type Cli } from "@/lib/testing/clis/sandbox";
import { buildBundle } from "./build-bundle";
import { planBundle } from "./plan";

const QUESTION = "Is the coordinator's question kept from its agents?";

/** Starts the swarm by its own command, and returns what the model was sent. */
async function runSwarm(cli: Cli, swarm: Swarm) {
  const { agents, entry } = planBundle(swarm, cli);
  const { model, folder, run } = await sandbox(
    coordinate(
      cli,
      agents.map(({ name }) => name),
    ),
  );
  fs.writeFileSync(path.join(folder, "private.txt"), "NOT-TO-BE-INLINED");
  fs.writeFileSync(path.join(folder, "CLAUDE.md"), "RULES-FOR-THE-MAIN-AGENT");
  install(buildBundle(swarm, cli), folder);

  const { code, err } = await run(cli, startSwarm(cli, `${entry.command} ${QUESTION}`));
  expect(code, err).toBe(0);
  const callOf = (name: string) =>
    model.calls.find(({ all }) => all.includes(addressOf(cli, name)) && !all.includes(QUESTION));
  return {
    folder,
    calls: model.calls,
    agents: agents.map((agent) => ({ ...agent, call: callOf(agent.name) })),
  };
}

describe.each(["claude-code", "codex"] as const)("%s", (cli) => {
  test("starts each agent of the research bundle fresh, with its own Mindset as instructions", async () => {
    const { agents, calls } = await runSwarm(cli, findPreset("research")!);

    expect(calls[0]?.all).toContain("# Coordinate the research swarm");
    expect(calls[0]?.all).toContain(QUESTION);
    expect(agents.map(({ name }) => name)).toEqual([
      "research-gather",
      "research-extract",
      "research-challenge",
    ]);
    for (const { prompt, call } of agents) {
      expect(call?.system).toContain(prompt);
      expect(call?.all.match(/## Mindset:/g)).toHaveLength(1);
      expect(call?.all).not.toContain("RULES-FOR-THE-MAIN-AGENT");
    }
  });

  test("takes any Mindset as text", async () => {
    const text = `Say "no" \\n # here\n---\nname: other\n''' """ Тест ✅ @private.txt !\`touch ran\` $(touch ran) $ARGUMENTS`;
    const swarm = auditSwarm({ stages: [stage("judge", { mindset: { name: 'Critic: "the" #1', text } })] });
    const { agents, calls, folder } = await runSwarm(cli, swarm);

    expect(agents[0]?.call?.system).toContain(text);
    expect(calls.map(({ all }) => all).join()).not.toContain("NOT-TO-BE-INLINED");
    expect(fs.existsSync(path.join(folder, "ran"))).toBe(false);
  });
});

test("Claude Code offers an agent its stage's tools and no others", async () => {
  const swarm = auditSwarm({ stages: [stage("gather"), stage("judge", { tools: [] })] });
  const { agents } = await runSwarm("claude-code", swarm);
  expect(agents.map(({ call }) => call?.tools.sort())).toEqual([["Glob", "Grep", "Read"], []]);
});

test.each([
  { between: [], shown: "FIRST-REPLY" },
  { between: [clearReply("first"), WAIT], shown: "CLEARED" },
])("Codex shows an agent another's last reply, until that is cleared: $shown", async ({ between, shown }) => {
  const item = (name: string) => [startAgent("codex", "leads-probe", name), WAIT];
  const steps = [...item("first"), ...between, ...item("second")];
  const replies = ["FIRST-REPLY", "CLEARED"];
  const asking = [{ tool: "list_agents", namespace: "collaboration", input: {} }];
  const { model, folder, run } = await sandbox((call) => {
    if (isCoordinator(call)) return [steps.shift() ?? "Done."];
    return [(call.all.includes(addressOf("codex", "first")) ? replies : asking).shift() ?? "Seen."];
  });
  install(buildBundle(leadsSwarm(), "codex"), folder);
  await run("codex", startSwarm("codex", "$leads-swarm-codex T-1"));

  const second = model.calls.findLast((call) => !isCoordinator(call));
  expect(second?.all.match(/FIRST-REPLY|CLEARED/g)).toEqual([shown]);
});
