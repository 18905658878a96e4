import { expect, test } from "vitest";
import { recordVerdict } from "../hypotheses/contracts";
import { getTask } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { FOLDER, projectWith, SAMPLE } from "@/lib/testing/sample-project";
import { withSeen } from "./carry-over";
import { getSpace, previewSpace, saveSpace } from "./contracts";

useDatabase();

async function open() {
  const project = await projectWith({
    ...SAMPLE,
    [`${FOLDER}/research/iter1/2_gather.md`]:
      "## Dimensions\n\n| Dimension | Alt A | Alt B |\n|-|-|-|\n| Store | Memory | Redis |\n| Expiry | Timer | On write |\n",
  });
  return (contract, input = {}) =>
    restClient().call(contract, { project, task: "AB-1", iteration: 1, ...input });
}

const pairOf = (alternative) => ({
  type: "addPair",
  a: { dimension: 0, alternative },
  b: { dimension: 1, alternative: 0 },
  reason: "Stale",
});

test("a verdict in the iteration's RES leaves edits valid", async () => {
  const call = await open();
  const { version } = await call(getSpace);
  await call(recordVerdict, { hypothesis: "H1", status: "refuted" });
  await call(saveSpace, { version, edits: [pairOf(0)] });
  expect((await call(getSpace)).pairs).toHaveLength(1);
});

test("after another's save, edits are saved only on a preview of what they do now", async () => {
  const call = await open();
  const seen = await call(getSpace);
  const { version } = seen;
  await call(saveSpace, { version, edits: [pairOf(0)] });
  await expect(call(previewSpace, { version, edits: [pairOf(1)] })).rejects.toThrow("changed meanwhile");

  const edits = [pairOf(1), pairOf(0)].map((edit) => withSeen(seen, edit));
  await expect(call(saveSpace, { version, edits })).rejects.toThrow("changed meanwhile");
  const preview = await call(previewSpace, { version, edits });
  expect(preview.clashes).toEqual([{ edit: 1, message: "That pair is listed already." }]);
  await expect(call(saveSpace, { version: preview.version, edits })).rejects.toThrow("listed already");
  await call(saveSpace, { version: preview.version, edits: edits.slice(0, 1) });
  expect((await call(getSpace)).pairs).toHaveLength(2);
});

test("a stage file that only a pair made goes with it", async () => {
  const call = await open();
  const before = await call(getSpace);
  for (const edit of [pairOf(0), { type: "removePair", pair: 0 }])
    await call(saveSpace, { version: (await call(getSpace)).version, edits: [edit] });
  expect(await call(getSpace)).toEqual(before);
  expect((await call(getTask)).iterations[0].stages).toMatchObject([{ stage: "gather" }]);
});
