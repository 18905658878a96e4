import { beforeAll, beforeEach, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { createToken } from "@/lib/accounts/contracts";
import { adoptRun, forkRun, getRun, listRuns } from "@/lib/runs/contracts";
import { as, restClient } from "@/lib/testing/api";
import { useExperimentBoard } from "@/lib/testing/experiment-board";
import { addPerson } from "@/lib/testing/people";
import * as experiments from "../contracts";

const { board, start } = useExperimentBoard();

type Person = Awaited<ReturnType<typeof addPerson>>;

const call = as();
let ada: Person, ben: Person;
let started: Awaited<ReturnType<typeof start>>;
let run: string;

beforeAll(
  async () => void ([ada, ben] = [await addPerson("Ada", "editor"), await addPerson("Ben", "editor")]),
);

beforeEach(async () => {
  started = await start({ decidedBy: "people", judges: [] });
  await started.reach("voting");
  run = (await db().run.findFirstOrThrow({ where: { projectId: board.id } })).id;
});

async function vote(person: Person) {
  const { ballot } = await person.call(experiments.getBallot, started.input);
  await person.call(experiments.castVote, { ...started.input, pair: ballot!.pair, choice: "A" });
}

/** Ada has judged both pairs, and Ben one. */
async function endWhileBenJudges() {
  for (const person of [ben, ada, ada]) await vote(person);
  await started.reach("done");
}

const attach = (person: Person) =>
  person.call(experiments.attachExperiment, { ...started.input, task: "T-1", hypothesis: "H1" });

test("someone part-way through judging gets no part of the report until they have finished", async () => {
  await endWhileBenJudges();
  const { input } = started;
  expect(await ben.call(experiments.getExperiment, input)).toMatchObject({ report: null, toJudge: 1 });
  expect((await ben.call(experiments.listExperiments, { project: board.slug })).items).toMatchObject([
    { status: "done", report: null },
  ]);
  const { token } = await ben.call(createToken, { name: "Export", scope: "read" });
  for (const format of ["markdown", "csv"] as const)
    await expect(
      restClient(token).download(experiments.exportExperiment, { ...input, format }),
    ).rejects.toThrow("which arm you have voted for");
  await expect(attach(ben)).rejects.toMatchObject({ code: "forbidden" });
  expect((await ben.call(listRuns, { project: board.slug })).items).toEqual([]);
  expect(await ada.call(experiments.getExperiment, input)).toMatchObject({
    report: { contrasts: [{ judges: [{ name: "Ada" }, { name: "Ben" }] }] },
    judging: ["Ben"],
  });

  await vote(ben);
  expect(await ben.call(experiments.getExperiment, input)).toMatchObject({
    report: { agreement: { items: 2 } },
    judging: [],
  });
});

test("attaching the report ends the voting of whoever is part-way, unless it fails", async () => {
  await endWhileBenJudges();
  await expect(
    ada.call(experiments.attachExperiment, { ...started.input, task: "T-1", hypothesis: "H9" }),
  ).rejects.toThrow("no hypothesis H9");
  expect((await ben.call(experiments.getBallot, started.input)).remaining).toBe(1);
  await attach(ada);
  await expect(ben.call(experiments.getBallot, started.input)).rejects.toThrow("can no longer vote");
});

const PUBLISHING = {
  adopting: (caller: Person["call"]) => caller(adoptRun, { run }),
  forking: (caller: Person["call"]) => caller(forkRun, { run, stage: "conclude" }),
};

test.each(Object.entries(PUBLISHING))(
  "%s a run waits for the end, and then ends all voting",
  async (_, publish) => {
    await expect(publish(call)).rejects.toThrow("Wait until its experiment has ended");
    await endWhileBenJudges();
    const { ballot } = await ben.call(experiments.getBallot, started.input);

    await ada.call(experiments.unblindExperiment, started.input);
    await publish(ada.call);
    await expect(
      ben.call(experiments.castVote, { ...started.input, pair: ballot!.pair, choice: "A" }),
    ).rejects.toThrow("can no longer vote");
    expect(await ben.call(experiments.getExperiment, started.input)).toMatchObject({
      blind: false,
      toJudge: 0,
    });
    expect(await ben.call(getRun, { run })).toMatchObject({ id: run });
  },
);

test("a ballot that was begun opens again, though others' votes have put another pair first", async () => {
  const ballotOf = async (pair?: string) =>
    (await ben.call(experiments.getBallot, { ...started.input, pair })).ballot?.pair;
  const begun = await ballotOf();
  await vote(ada);
  expect(await ballotOf()).not.toBe(begun);
  expect(await ballotOf(begun)).toBe(begun);
  await ben.call(experiments.castVote, { ...started.input, pair: begun!, choice: "TIE" });
  expect(await ballotOf(begun)).not.toBe(begun);
});
