import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { forkRun, getAdoption } from "@/lib/runs/contracts";
import { as, restClient } from "@/lib/testing/api";
import { useExperimentBoard } from "@/lib/testing/experiment-board";
import { experimentScript, INSIGHT } from "@/lib/testing/experiments";
import { reach as reachRun } from "@/lib/testing/runs";
import { itemOf, stageOf } from "@/lib/testing/shapes";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { arm, experimentPlan } from "@/lib/testing/start-experiment";
import { estimateExperiment, exportExperiment, resumeExperiment } from "./contracts";

const { model, board, start } = useExperimentBoard();
const call = as();

function armsOf({ probe = {}, referee = {} } = {}) {
  const each = {
    probe: { each: "items", sections: ["Facts"], ...probe },
    answer: { writes: "ANSWER.md" },
    referee: {
      outcomes: ["APPROVE", "REVISE"],
      repeat: { from: "answer", while: "REVISE", max: 2 },
      ...referee,
    },
    mend: { if: { stage: "referee", outcome: "REVISE" }, sections: ["Mended"] },
  };
  const swarm = { kind: "document", stages: ["plan", ...Object.keys(each)], each };
  return [arm("sharp", swarm), arm("dull", swarm)];
}

/** Scripts both arms. `instead` may give another reply for the arm `sharp`. */
function reply(instead = () => undefined) {
  model.script = (one) => {
    if (one.model === "fair") return experimentScript(one);
    const usual = {
      plan: "## Leads\n\n- a\n",
      probe: "## Facts\n\nSome.",
      answer: one.model === "sharp" ? INSIGHT : "Plain.",
      referee: "OUTCOME: APPROVE",
    };
    return [(one.model === "sharp" && instead(one)) || usual[stageOf(one)]];
  };
}

test("a document swarm is judged by its loop's last round, and a fault repeats only the item that met it", async () => {
  reply((one) => itemOf(one) === "Valkey" && { status: 401 });
  const { input, reach } = await start({ arms: armsOf(), items: ["Redis", "Valkey"], trials: 1 });
  expect((await reach("paused")).message).toContain("401");
  let rounds = 0;
  reply((one) => (stageOf(one) === "answer" ? !rounds++ && "Early." : rounds === 1 && "OUTCOME: REVISE"));
  await call(resumeExperiment, input);

  const { report } = await reach("done");
  expect(report.contrasts).toMatchObject([{ wins: 1, losses: 0, forfeits: 0 }]);
  expect(report.arms[0]).toMatchObject({ sections: 1, hypotheses: null });
  const probes = model.calls.filter((one) => one.model === "sharp" && stageOf(one) === "probe");
  expect(probes.map(itemOf).sort()).toEqual(["Redis", "Valkey", "Valkey"]);
  expect(model.calls.at(-1).last).toContain("- Redis\n- Valkey");
});

test.each([
  ["reached its limit of rounds", "referee", "OUTCOME: REVISE"],
  ["gave no outcome", "referee", "Hard to say."],
  ["listed no items", "plan", "Nothing came up."],
  ["listed more items", "plan", `## Leads\n\n${"- a\n".repeat(101)}`],
])("a run that %s loses its pair, and holds up nothing", async (why, stage, text) => {
  reply((one) => stageOf(one) === stage && text);
  const arms = armsOf({ probe: { each: { stage: "plan", section: "Leads" } } });
  const { report, failures } = await (await start({ arms, trials: 1 })).reach("done");
  expect(report.contrasts).toMatchObject([{ wins: 0, losses: 1, forfeits: 1 }]);
  expect(failures).toEqual([{ message: expect.stringContaining(why), runs: 1 }]);
  expect(await db().run.count({ where: { projectId: board.id, endedAt: null } })).toBe(0);
});

test("the estimate counts items and rounds, and a plan without its items is refused", async () => {
  const tokens = async (items, max = 1) => {
    const arms = armsOf({ referee: { repeat: { from: "answer", while: "REVISE", max } } });
    return (await call(estimateExperiment, experimentPlan(board.slug, { arms, items }))).perRun.tokens;
  };
  const one = await tokens(["a"]);
  expect((await tokens([..."abcdefghijk"])) - one).toBeGreaterThan(10 * 2 * 1500);
  expect((await tokens(["a"], 3)) - one).toBeGreaterThan(2 * 2 * 2 * 1500);
  await expect(tokens([])).rejects.toThrow("there are none");
});

test("a flagged output needs its approval even when it is adopted through a fork", async () => {
  model.script = (one) => (one.model === "fair" ? experimentScript(one) : ["Done."]);
  const each = { look: { gate: "checked", sections: ["Facts"] } };
  const swarm = { kind: "document", stages: ["look", "tell"], each };
  await (await start({ arms: [arm("sharp", swarm), arm("dull", swarm)], trials: 1 })).reach("done");
  const { id: run } = await db().run.findFirstOrThrow({ where: { projectId: board.id } });
  const { id: fork } = await call(forkRun, { run, stage: "tell" });
  await reachRun(fork, "done");
  const { files } = await call(getAdoption, { run: fork });
  expect(files.map(({ gate }) => gate?.missing)).toEqual([1, undefined]);
});

test("a misquote does not stop an arm, and the report and its exports count the quotations found", async () => {
  await board.write({
    [`${TASK_FOLDER}/sources/S1__test.md`]: "---\ntitle: Test\n---\n\nLatency fell by 48%.\n",
  });
  const quoting = (figure) => [`It helps [S1: "Latency fell"], [S1: "fell by ${figure}%"].`];
  model.script = (one) =>
    one.model === "fair" ? experimentScript(one) : quoting(one.model === "sharp" ? 48 : 84);
  const swarm = { kind: "document", stages: ["look", "tell"] };
  const { input, reach } = await start({ arms: [arm("sharp", swarm), arm("dull", swarm)], trials: 1 });
  expect((await reach("done")).report.arms).toMatchObject([
    { failed: 0, quotesFound: 4, quoteShare: 1 },
    { failed: 0, quotesFound: 2, quoteShare: 0.5 },
  ]);
  const exported = async (format) =>
    (await restClient().download(exportExperiment, { ...input, format })).text();
  expect(await exported("markdown")).toMatch(/Quotations found[^]*\| dull .*\| 2 +\| 50%/);
  expect(await exported("csv")).toContain("second quotesFound");

  // Its gate is automatic, so only the flag that a fork carries along makes the adoption ask.
  const where = { projectId: board.id, model: "compatible:dull" };
  const { id: run } = await db().run.findFirstOrThrow({ where });
  const { id: fork } = await call(forkRun, { run, stage: "tell", model: "compatible:sharp" });
  await reachRun(fork, "done");
  expect((await call(getAdoption, { run: fork })).files).toMatchObject([
    { flags: [{ kind: "quote" }], gate: { missing: 1 } },
    { flags: [], gate: null },
  ]);
});
