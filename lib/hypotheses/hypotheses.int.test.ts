import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { getFile } from "@/lib/files/contracts";
import { archiveTask, getTask, listVerdicts, updateTask } from "@/lib/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { FOLDER, HL, projectWith, RES, SAMPLE } from "@/lib/testing/sample-project";
import * as contracts from "./contracts";

useDatabase();
const client = restClient();
const PLAN = `${FOLDER}/research/iterations.yaml`;

async function open(files = {}) {
  const project = await projectWith({ ...SAMPLE, ...files });
  const call = (contract, input = {}) => client.call(contract, { project, task: "AB-1", ...input });
  return {
    call,
    list: (input = {}) => client.call(contracts.listHypotheses, { project, ...input }),
    download: async (input) =>
      Buffer.from(
        await (await client.download(contracts.exportHypotheses, { project, ...input })).arrayBuffer(),
      ).toString(),
    text: async (path) => (await client.call(getFile, { project, path })).text,
    statuses: async () =>
      Object.fromEntries((await call(getTask)).hypotheses.map(({ id, status }) => [id, status])),
    ledger: async (hypothesis) =>
      (await call(listVerdicts, { hypothesis })).items.map(
        ({ action, iteration, status }) => `${action} ${iteration} ${status}`,
      ),
  };
}

describe("by hand", () => {
  test("a verdict changes one line of the latest RES, and the ledger keeps the one before", async () => {
    const { call, text, ledger } = await open();
    await call(contracts.recordVerdict, {
      hypothesis: "h1",
      status: "refuted",
      evidence: "Bots | crawlers\nskewed it",
    });
    expect(await text(RES)).toBe(
      SAMPLE[RES].replace("✅ Confirmed | A week of access logs", "❌ refuted | Bots \\| crawlers skewed it"),
    );
    expect(await text(HL)).toBe(SAMPLE[HL]);
    expect(await ledger("H1")).toEqual(["recorded null open", "recorded 1 confirmed", "replaced 1 refuted"]);
    await expect(
      call(contracts.recordVerdict, { hypothesis: "H1", status: "open", iteration: 2 }),
    ).rejects.toThrow(/no RES/);
    await expect(call(contracts.recordVerdict, { hypothesis: "H7", status: "open" })).rejects.toMatchObject({
      code: "not_found",
    });
  });

  test("rewording and splitting land in the ledger", async () => {
    const { call, text, ledger } = await open();
    await call(contracts.rewordHypothesis, { hypothesis: "H2", statement: "Prices may be a minute old" });
    for (const statement of ["On phones", "At night"])
      await call(contracts.addHypothesis, { statement, splitFrom: "H1" });
    expect(await text(HL)).toBe(
      SAMPLE[HL].replace(
        "| H2 | Stale prices are tolerable",
        "| H1b | On phones | open |\n| H1c | At night | open |\n| H2 | Prices may be a minute old",
      ),
    );
    expect(await ledger("H2")).toEqual(["recorded null open", "reworded null open"]);
    expect(await ledger("H1c")).toEqual(["recorded null open"]);
  });

  test("superseding outranks what research said, and keeps it", async () => {
    const { call, text, statuses } = await open();
    await expect(call(contracts.supersedeHypothesis, { hypothesis: "H1", by: "H1" })).rejects.toThrow(
      /itself/,
    );
    expect(
      await call(contracts.supersedeHypothesis, { hypothesis: "H1", statement: "Most reads hit search" }),
    ).toEqual({ id: "H3" });
    expect(await statuses()).toEqual({ H1: "superseded", H2: "open", H3: "open" });
    expect(await text(RES)).toContain("superseded by H3 | Before: ✅ Confirmed. A week of access logs");
  });

  test("additions made at once get different ids", async () => {
    const { call } = await open();
    const added = await Promise.all(
      ["a", "b", "c"].map((statement) => call(contracts.addHypothesis, { statement })),
    );
    expect(added.map(({ id }) => id).sort()).toEqual(["H3", "H4", "H5"]);
  });
});

describe("the HL", () => {
  test("is previewed, and then made to agree", async () => {
    const { call, text, list } = await open();
    const { changes } = await call(contracts.alignHl, { dryRun: true });
    expect(await text(HL)).toBe(SAMPLE[HL]);
    await call(contracts.alignHl);
    expect(await text(HL)).toBe(changes[0].after);
    expect(changes[0].after).toBe(
      SAMPLE[HL].replace("pages | open", "pages | ✅ Confirmed — see iteration 1"),
    );
    expect((await list({ flag: ["hl-disagrees"] })).items).toEqual([]);
  });

  test("takes recommended updates once each, or sets them aside", async () => {
    const { call, text } = await open({
      [HL]: SAMPLE[HL].replace("## 10.", "## 3. Target\n\nFast.\n\n---\n\n## 10."),
      [RES]: `${SAMPLE[RES]}\n## HL Update Recommendations\n\n1. §10 H1: mark as confirmed\n2. §3.2: name the 20 hot pages\n3. Rename the task\n`,
    });
    for (const update of ["1", "2", "2"]) await call(contracts.acceptHlUpdate, { iteration: 1, update });
    await call(contracts.dismissHlUpdate, { iteration: 1, update: "3", dismissed: true });
    expect((await call(contracts.listHlUpdates)).items.map(({ state }) => state)).toEqual([
      "applied",
      "applied",
      "dismissed",
    ]);
    expect(await text(HL)).toContain(
      "Fast.\n\n> **Iteration 1, update 2:** §3.2: name the 20 hot pages\n\n---\n",
    );
  });

  test("keeps what was set aside in the files, with what the database held of it", async () => {
    const files = { [RES]: `${SAMPLE[RES]}\n## HL Update Recommendations\n\n1. Rename it\n2. Split it\n` };
    const states = async ({ call }) => (await call(contracts.listHlUpdates)).items.map(({ state }) => state);
    const first = await open(files);
    const { id: taskId } = await first.call(getTask);
    await db().dismissedHlUpdate.create({ data: { taskId, iteration: 1, update: "1" } });
    await first.call(contracts.dismissHlUpdate, { iteration: 1, update: "2", dismissed: true });
    expect(await states(await open({ ...files, [PLAN]: await first.text(PLAN) }))).toEqual([
      "dismissed",
      "dismissed",
    ]);
    await first.call(contracts.dismissHlUpdate, { iteration: 1, update: "1", dismissed: false });
    expect(await states(first)).toEqual(["pending", "dismissed"]);
  });
});

describe("the number of iterations", () => {
  test("the next is planned in iterations.yaml, and planning again changes it", async () => {
    const { call } = await open();
    await call(contracts.planIteration, { focus: "Prices", hypotheses: ["H1"] });
    expect(await call(contracts.planIteration, { focus: "Stale prices", hypotheses: ["H2"] })).toEqual({
      number: 2,
    });
    expect((await call(getTask)).iterations.slice(1)).toMatchObject([
      { number: 2, state: "planned", focus: "Stale prices", plannedHypotheses: ["H2"] },
    ]);
  });

  test("going past the maximum takes a reason", async () => {
    const { call, text } = await open({ [PLAN]: "max_iterations: 1\n" });
    await expect(call(contracts.planIteration, { focus: "More" })).rejects.toThrow(/maximum of 1/);
    await call(contracts.planIteration, { focus: "More", reason: "The logs were wrong" });
    expect(await text(PLAN)).toContain("reason: The logs were wrong");
  });

  test("leaving before the minimum takes a reason; being blocked does not", async () => {
    const { call, text } = await open();
    await call(updateTask, { status: "BLOCKED" });
    await call(updateTask, { status: "RES" });
    await expect(call(updateTask, { status: "TS_DRAFT" })).rejects.toMatchObject({
      details: { needsReason: true },
    });
    await call(updateTask, { status: "TS_DRAFT", reason: "The answer is clear" });
    expect(await text(PLAN)).toContain("early_exit_reason: The answer is clear");
  });
});

describe("across a project", () => {
  const other = {
    "tasks/AB-10__x/HL-AB-10.md":
      '# HL — AB-10: @Images\n## Hypotheses\n| # | Hypothesis | Status |\n|-|-|-|\n| H1 | =SUM(A1) "Сжатие" 50% | ✅ |\n',
  };

  test("hypotheses are paged, filtered and counted, archived tasks aside", async () => {
    const { call, list } = await open(other);
    const names = ({ items }) => items.map(({ task, id }) => `${task.key} ${id}`);
    const first = await list({ limit: 2 });
    expect([...names(first), ...names(await list({ cursor: first.nextCursor }))]).toEqual([
      "AB-10 H1",
      "AB-1 H1",
      "AB-1 H2",
    ]);
    expect(names(await list({ q: "сжатие" }))).toEqual(["AB-10 H1"]);
    expect(names(await list({ q: "%" }))).toEqual(["AB-10 H1"]);
    expect(names(await list({ flag: ["never-tested", "no-evidence"], status: ["open"] }))).toEqual([
      "AB-1 H2",
    ]);
    await call(archiveTask, { task: "AB-10", archived: true });
    expect(await call(contracts.countHypotheses, { task: undefined })).toEqual({
      statuses: { confirmed: 1, open: 1 },
      flags: { "hl-disagrees": 1, "never-tested": 1 },
      iterations: [{ iteration: 1, counts: { confirmed: 1, open: 1 } }],
    });
  });

  test("exports keep formulas as text", async () => {
    const { download } = await open(other);
    const csv = await download({ format: "csv" });
    expect(csv.startsWith("\ufeff")).toBe(true);
    expect(csv.split("\r\n")[1]).toContain(`"AB-10","'@Images","H1","'=SUM(A1) ""Сжатие"" 50%","confirmed"`);
    expect(await download({ format: "markdown", task: "AB-1" })).toContain(
      "| H1 | 1 | ✅ Confirmed | A week of access logs |",
    );
  });
});
