import { describe, expect, test } from "vitest";
import { auditSwarm, leadsSwarm, stage } from "@/lib/testing/bundles";
import { FORMAT_RULES } from "../compose/assignment";
import { countWords } from "../compose/measure";
import { applyEdits } from "../edits";
import { checkSwarm } from "../problems/check-swarm";
import { PLATFORMS, type Platform, type Swarm } from "../schema";
import { buildBundle } from "./build-bundle";
import { importSwarms } from "./import/import-swarms";
import { unpack } from "./import/picked-files";
import { TARGETS } from "./targets";
import { zipBundle } from "./zip-bundle";

const board = { url: "https://board.example.com", project: "acme" };

const fileOf = (swarm: Swarm, platform: Platform, path: string, options = {}) =>
  buildBundle(swarm, platform, options).files.find((file) => file.path === path)!.content;
const coordinatorOf = (swarm: Swarm, platform: Platform, options = {}) =>
  fileOf(swarm, platform, TARGETS[platform].entry(swarm.name).path, options);
const protocolOf = (swarm: Swarm, platform: Platform) =>
  fileOf(swarm, platform, ".tfw/workflows/leads/swarm.md");

describe.each(PLATFORMS)("%s", (platform) => {
  test.each(["multi", "single"] as const)("in %s, the coordinator is told of every shape", (execution) => {
    const swarm = leadsSwarm({ execution, limits: { items: 12 } }, { probe: { gate: "checked" } });
    const text = coordinatorOf(swarm, platform);
    for (const expected of [
      "`probe`: the entries in the output of `plan`",
      "more than 12, start none",
      "# Item 3 of 3: LABEL",
      "`OUTCOME: APPROVE`, `OUTCOME: REVISE`, `OUTCOME: REJECT`",
      "| draft, referee | `referee` ends with `REVISE` | at most 2 |",
      "`polish` runs only if `referee` ends with `APPROVE`",
      "A checked gate passes",
      FORMAT_RULES.item,
      FORMAT_RULES.nextRound("referee"),
      FORMAT_RULES.judgeAgain,
    ])
      expect(text).toContain(expected);

    const { agents } = TARGETS[platform];
    const keepsApart = execution === "multi" && !!agents;
    expect(text.includes("`## Your item`")).toBe(keepsApart);
    expect(!!agents && text.includes(agents.howToFanOut)).toBe(keepsApart);
    expect(checkSwarm(swarm, platform).problems.some(({ rule }) => rule === "items-together")).toBe(
      !keepsApart,
    );
  });

  test("a swarm without these shapes is told of none", () => {
    const { files } = buildBundle(auditSwarm(), platform, { board });
    expect(files.map(({ content }) => content).join()).not.toMatch(
      /\bitems?\b(?! and status)|\bround\b|skipped|OUTCOME/,
    );
  });

  test("the bundle gives its swarm back", async () => {
    const swarm = leadsSwarm({ limits: { items: 12 } }, { probe: { gate: "checked" } });
    const zip = { path: "bundle.zip", bytes: await zipBundle(buildBundle(swarm, platform)) };
    expect(importSwarms(await unpack(zip))).toMatchObject({ found: [{ swarm, warnings: [] }], warnings: [] });
  });
});

test("swarm.md has the shapes in few words, and is the same on every platform", () => {
  const [protocol, ...others] = new Set(PLATFORMS.map((platform) => protocolOf(leadsSwarm(), platform)));
  expect(others).toEqual([]);
  expect(protocol).toMatch(
    /each entry under “Leads” from `plan`[^]*goes back to `draft`[^]*`polish` is skipped/,
  );
  expect(countWords(protocol!)).toBeLessThan(360);
});

test("a section's heading stays out of the skill, where Claude Code would act on it", () => {
  const swarm = leadsSwarm({}, { probe: { each: { stage: "plan", section: "@secrets.txt !`id`" } } });
  expect(coordinatorOf(swarm, "claude-code")).toBe(coordinatorOf(leadsSwarm(), "claude-code"));
});

test("a stage that reads a loop's draft comes after the whole loop, and never beside it", () => {
  const { stages } = leadsSwarm();
  const swarm = leadsSwarm({
    stages: [...stages.slice(0, 3), stage("translate"), { ...stages[3]!, inputs: ["draft"] }],
  });
  const text = coordinatorOf(swarm, "codex");
  expect(text).toMatch(/\| draft \|[^]*\| referee \|[^]*\| translate \|/);
  expect(text).not.toContain("run these at once");
});

test("the hook is only for agents that run once", () => {
  expect(buildBundle(leadsSwarm(), "claude-code", { board }).settings).toMatchObject([
    { item: { matcher: "^(leads-plan|leads-polish)$" } },
  ]);
  expect(coordinatorOf(leadsSwarm(), "claude-code", { board })).toContain(
    "No hook reports `probe`, `draft`, `referee`",
  );
});

test.each([
  ["the coordinator's", leadsSwarm({}, { probe: { agent: "coordinator" } })],
  ["single", leadsSwarm({ execution: "single" })],
])("items that are %s get a fix that keeps them apart", (_, swarm) => {
  const together = (checked: Swarm) =>
    checkSwarm(checked, "claude-code").problems.find(({ rule }) => rule === "items-together");
  expect(together(applyEdits(swarm, together(swarm)!.edits))).toBeUndefined();
});

test("agent files alone give the kind, the Mindsets and the outcomes, and say what they cannot", () => {
  const agents = buildBundle(leadsSwarm(), "claude-code")
    .files.filter(({ path }) => path.includes("/agents/"))
    .map(({ path, content }) => ({ path, bytes: Buffer.from(content) }));
  const { swarm, warnings } = importSwarms(agents).found[0]!;
  const stages = Object.fromEntries(swarm.stages.map((one) => [one.id, one]));
  expect(swarm.kind).toBe("document");
  expect(stages).toMatchObject({
    plan: { mindset: { text: "The Mindset of plan." } },
    probe: { mindset: { text: "The Mindset of probe." }, each: "items" },
    referee: { outcomes: ["APPROVE", "REVISE", "REJECT"] },
  });
  for (const lost of ["items under Leads", "of which list", "repeat or skip"])
    expect(warnings.join()).toContain(lost);
});

test("a coordinator reads a list as the board does, and has an answer's file to report before its gate", () => {
  const text = coordinatorOf(leadsSwarm(), "generic", { board });
  expect(text).toMatch(/numbered subsection.*outer list item.*table's row.*any subsection/);
  expect(text).toMatch(/`ANSWER.md` is written there.*passed its gate, move it beside the HL/);
});

test("what the user says at any gate is quoted, as on the board", () => {
  expect(coordinatorOf(auditSwarm(), "generic")).toMatch(/Approved: .*User Direction.*`> ` before each line/);
});
