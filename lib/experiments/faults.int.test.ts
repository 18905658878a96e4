import { describe, expect, onTestFinished, test } from "vitest";
import { SYSTEM } from "@/lib/core/actor";
import { withConnection } from "@/lib/core/db/connect";
import { db, transaction } from "@/lib/core/db/client";
import { readMigrations } from "@/lib/core/db/migrations";
import { deleteDocuments } from "@/lib/projects/documents/write-documents";
import { cancelRun } from "@/lib/runs/contracts";
import { getTask } from "@/lib/projects/tasks/contracts";
import { as } from "@/lib/testing/api";
import { useExperimentBoard } from "@/lib/testing/experiment-board";
import { experimentScript } from "@/lib/testing/experiments";
import { tokensCounted, fileOf, startModelServer, type Script, type Step } from "@/lib/testing/model-server";
import { addPerson } from "@/lib/testing/people";
import { skipAllWaits } from "@/lib/testing/skip-wait";
import { TASK_FILES } from "@/lib/testing/small-swarm";
import { arm } from "@/lib/testing/start-experiment";
import { attachExperiment, getBallot, resumeExperiment, stopExperiment } from "./contracts";

const { model, board, start } = useExperimentBoard();
const call = as();

const failing = (when: (made: Parameters<Script>[0]) => boolean, ...steps: Step[]) =>
  (model.script = (made) => (when(made) ? steps : experimentScript(made)));

const WRONG_KEY = { status: 401, message: "The key is not valid." };
const TOO_LONG = { status: 400, message: "The prompt is too long." };
const FAULTS: [string, Step][] = [
  ["a wrong key", WRONG_KEY],
  ["an unknown model", { status: 404, message: "No such model." }],
  ["no credit", { status: 429, message: "Your credit balance is too low." }],
  ["a refusal of an unknown kind", { status: 400, message: "Computer says no." }],
];
const twoStages = { stages: ["look", "conclude"] };

describe("in an arm", () => {
  test.each<[string, Step]>([
    ...FAULTS,
    ["a broken server", { status: 500, retryAfter: "0" }],
    ["a proxy's limit", { status: 413, message: "Request Entity Too Large" }],
  ])("%s pauses however often it is resumed, and no finished stage is done again", async (_, fault) => {
    failing((made) => made.model === "sharp" && fileOf(made) === "RES.md", fault);
    const { input, reach } = await start({ arms: [arm("sharp", twoStages), arm("dull")], trials: 1 });
    for (let resumes = 0; resumes < 2; resumes++) {
      expect(await reach("paused")).toMatchObject({
        message: expect.stringMatching(/^A run of the arm sharp could not go on\..* answered \d+/),
        report: null,
        failures: [],
      });
      if (resumes) model.script = experimentScript;
      await call(resumeExperiment, input);
    }
    const { report, spend } = await reach("done");
    expect(report?.contrasts).toMatchObject([{ wins: 1, losses: 0, forfeits: 0 }]);
    expect(model.calls.filter((made) => fileOf(made) === "1_look.md")).toHaveLength(1);
    const refused = model.calls
      .filter((made) => made.model === "sharp" && fileOf(made) === "RES.md")
      .slice(0, -1);
    expect(spend.tokens).toBe(tokensCounted(model.calls) - tokensCounted(refused));
  });

  test("six trials with a wrong key name no winner, and stopping then counts none of them", async () => {
    failing((made) => made.model === "sharp", WRONG_KEY);
    const { input, reach } = await start({ trials: 6 });
    await reach("paused");
    await call(stopExperiment, input);
    expect((await reach("stopped")).report).toMatchObject({
      contrasts: [{ wins: 0, losses: 0, ties: 0, winner: null }],
      arms: [{ runs: 0, failed: 0 }, { failed: 0 }],
    });
  });

  test("a run that someone cancels is made anew", async () => {
    failing((made) => made.model === "sharp", { fault: "stall" });
    const { reach, resumed } = await start({ trials: 1 });
    await expect.poll(() => model.calls.length).toBe(2);
    const { id } = await db().run.findFirstOrThrow({
      where: { projectId: board.id, model: "compatible:sharp" },
    });
    await call(cancelRun, { run: id });
    await reach("paused");
    model.script = experimentScript;
    expect(await resumed()).toMatchObject([{ wins: 1, forfeits: 0 }]);
  });

  test("a refused connection pauses, and the run goes on once the server is back", async () => {
    const reconnect = () => void Object.assign(process.env, model.env);
    onTestFinished(reconnect);
    const closed = await startModelServer(experimentScript);
    await closed.close();
    Object.assign(process.env, closed.env);
    const { input, reach, resumed } = await start({ trials: 1 });
    // The usual retries wait for longer than a test should.
    await expect
      .poll(async () => {
        await skipAllWaits();
        return db().experimentRun.count({ where: { experimentId: input.experiment, status: "blocked" } });
      })
      .toBe(2);
    expect(await reach("paused")).toMatchObject({
      message: expect.stringContaining("ECONNREFUSED"),
      failures: [],
    });
    reconnect();
    expect(await resumed()).toMatchObject([{ wins: 1, forfeits: 0 }]);
  });

  test("a task without files that leaves the Task Board before its first run pauses until it is back", async () => {
    const list = (key: string) =>
      board.write({
        "README.md": `## Task Board\n\n| ID | Task | Status |\n|---|---|---|\n| ${key} | Queue | RES |\n`,
      });
    await list("T-2");
    const { reach, resumed } = await transaction(async () => {
      const started = await start({ tasks: ["T-2"], trials: 1 });
      await list("T-3");
      return started;
    });
    expect((await reach("paused")).message).toContain("Its task has been deleted");
    await list("T-2");
    expect(await resumed()).toMatchObject([{ wins: 1, forfeits: 0 }]);
  });

  test("a task whose files are deleted is still worked on as it was at the start", async () => {
    failing((made) => made.model === "sharp", WRONG_KEY);
    const { reach, resumed } = await start({ trials: 5 });
    await reach("paused");
    await deleteDocuments(board, Object.keys(TASK_FILES), SYSTEM);
    model.script = experimentScript;
    await expect.poll(() => db().run.count({ where: { projectId: board.id, endedAt: null } })).toBe(0);
    expect(await resumed()).toMatchObject([{ wins: 5, forfeits: 0 }]);
  });

  test("a context that is too small for the first prompt pauses", async () => {
    failing((made) => made.model === "sharp", TOO_LONG);
    const { reach } = await start({ trials: 1 });
    expect((await reach("paused")).message).toContain("The context does not fit");
  });

  test.each([
    ["a reply that is cut off", arm("rambling"), "cut off"],
    ["a stage before the last that is cut off", arm("rambling", twoStages), "cut off"],
    ["a context that it has filled", arm("sharp", twoStages), "does not fit"],
  ])("%s is the arm's own, and loses its pair without a judge", async (_, own, message) => {
    failing((made) => made.model === "sharp" && fileOf(made) === "RES.md", TOO_LONG);
    const { report, failures } = await (await start({ arms: [own, arm("dull")] })).reach("done");
    expect(report).toMatchObject({
      contrasts: [
        { losses: 2, forfeits: 2, sentence: expect.stringContaining("a failed run deciding 2 trials") },
      ],
      arms: [{ runs: 2, failed: 2, hypotheses: 0 }, { failed: 0 }],
    });
    expect(failures).toEqual([{ runs: 2, message: expect.stringContaining(message) }]);
    expect(model.calls.filter((made) => made.model === "fair")).toEqual([]);
    expect(await db().run.count({ where: { projectId: board.id, endedAt: null } })).toBe(0);
  });
});

describe("in a judge", () => {
  const isIdle = async () =>
    !(await db().experimentVote.count({ where: { outcome: null, queuedAt: { not: null } } }));

  test.each<[string, ...Step[]]>([
    ...FAULTS,
    ["a context too small for every pair", TOO_LONG],
    ["a token limit that cuts off every reply", "Answer A is", { fault: "truncate" }],
  ])("%s pauses however often it is resumed, and ties no pair", async (_, ...steps) => {
    failing((made) => made.model === "fair", ...steps);
    const { input, reach } = await start();
    for (let resumes = 0; resumes < 3; resumes++) {
      expect((await reach("paused")).message).toContain("The judge compatible:fair failed");
      await expect.poll(isIdle).toBe(true);
      if (resumes === 2) model.script = experimentScript;
      await call(resumeExperiment, input);
    }
    expect((await reach("done")).report?.contrasts[0]?.judges).toMatchObject([{ wins: 2, ties: 0 }]);
  });

  test("a failure of its second call does not pay for the first again", async () => {
    const judgeCalls = () => model.calls.filter((made) => made.model === "fair").length;
    failing((made) => made.model === "fair" && judgeCalls() === 2, WRONG_KEY);
    const { reach, resumed } = await start({ trials: 1, judges: ["compatible:fair"] });
    await reach("paused");
    expect((await resumed())[0]?.judges).toMatchObject([{ wins: 1, ties: 0 }]);
    expect(judgeCalls()).toBe(3);
  });

  test("a call that breaks off is counted with what the server had reported", async () => {
    let broken = 0;
    model.script = (made) =>
      made.model === "fair" && !broken++ ? [{ fault: "end" }] : experimentScript(made);
    const { reach } = await start({ trials: 1, judges: ["anthropic:fair"] });
    // Its output was never reported, and it wrote none.
    expect((await reach("done")).spend.tokens).toBe(tokensCounted(model.calls) - 20);
  });

  test("one pair that stays too long for a judge that answers others is unanswered", async () => {
    let outputs = 0;
    model.script = (made) => {
      if (made.model === "fair" && made.last.includes("Very long.")) return [TOO_LONG];
      const isLong = made.model === "dull" && ++outputs === 1;
      return [...(experimentScript(made) as string[]), ...(isLong ? ["Very long."] : [])];
    };
    const { input, reach } = await start();
    await reach("paused");
    await expect.poll(isIdle).toBe(true);
    // The other pair may not have been judged before the pause.
    await expect
      .poll(async () => {
        const { status } = await db().experiment.findUniqueOrThrow({ where: { id: input.experiment } });
        if (status === "paused") await call(resumeExperiment, input);
        return status;
      })
      .toBe("done");
    expect((await reach("done")).report?.contrasts[0]?.judges).toMatchObject([{ wins: 1, unreadable: 1 }]);
  });
});

describe("an experiment that version 0.1 stored", () => {
  const { sql } = readMigrations().find(({ name }) => name.includes("reopen_faulted_experiments"))!;
  const upgrade = () => withConnection(process.env.DATABASE_URL!, (client) => client.query(sql));
  const ofArm = (experimentId: string) => ({ experimentId, arm: 0 });

  test("loses the winner that a wrong key gave it, and Resume and Attach put the true result in its place", async () => {
    const { input, reach, resumed } = await start({ trials: 6 });
    await reach("done");
    const error = "Check the API key of compatible in Settings → Models. compatible answered 401: No.";
    await db().experimentRun.updateMany({
      where: ofArm(input.experiment),
      data: { status: "failed", error },
    });
    await db().experimentVote.updateMany({
      where: { pair: { experimentId: input.experiment } },
      data: { outcome: null, queuedAt: null },
    });
    const attach = () => call(attachExperiment, { ...input, task: "T-1", hypothesis: "H1" });
    expect((await reach("done")).report?.contrasts[0]?.winner).toBe("dull");
    await attach();

    await upgrade();
    expect(await reach("paused")).toMatchObject({ report: null, message: expect.stringContaining(error) });
    expect(await resumed()).toMatchObject([{ wins: 6, winner: "sharp" }]);
    await attach();
    const [hypothesis] = (await call(getTask, { project: board.slug, task: "T-1" })).hypotheses;
    expect(hypothesis?.verdicts.at(-1)?.evidence.match(/\w+ did better/g)).toEqual(["sharp did better"]);
  });

  test("has its judge asked again where a failed call had become a tie", async () => {
    const { input, reach, resumed } = await start();
    await reach("done");
    await db().experimentVote.updateMany({
      where: { pair: { experimentId: input.experiment } },
      data: {
        outcome: "tie",
        fault: "unreadable",
        failed: true,
        reason: "compatible answered 402: No credit.",
      },
    });
    await upgrade();
    expect((await reach("paused")).message).toContain("No credit");
    expect(await resumed()).toMatchObject([{ wins: 2, ties: 0 }]);
  });

  test("takes no more votes if one of its runs was adopted", async () => {
    const { input, reach } = await start({ trials: 1 });
    await reach("done");
    await db().run.updateMany({ where: { trial: ofArm(input.experiment) }, data: { purpose: "task" } });
    await upgrade();
    const ada = await addPerson("Ada", "reviewer");
    await expect(ada.call(getBallot, input)).rejects.toThrow("can no longer vote");
  });

  test("stays as it is where an arm ran into a limit, or a judge named no winner", async () => {
    const { input, reach } = await start({ judges: ["compatible:mute"] });
    await reach("done");
    await db().experimentRun.updateMany({
      where: { ...ofArm(input.experiment), trial: 1 },
      data: {
        status: "failed",
        error: "The model was still calling tools at the limit of steps. Raise the swarm's limits.steps.",
      },
    });
    const before = await reach("done");
    await upgrade();
    expect(await reach("done")).toEqual(before);
  });
});
