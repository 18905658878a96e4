import { expect, test } from "vitest";
import { createRunLog } from "./run-log";

const of = (stage, type, fields) => ({ type, at: "", stage, attempt: 1, ...fields });

test("a piece of text changes its own stage alone, and the view catches up with the next other event", () => {
  const log = createRunLog();
  const send = (...events) => log.events.push(...events) && log.publish();
  send(
    { type: "run.created", stages: [{ id: "probe.1" }, { id: "probe.2" }] },
    of("probe.1", "attempt.started"),
    of("probe.2", "attempt.started"),
  );
  const [view, other] = [log.view(), log.stage("probe.2")];

  send(of("probe.1", "output", { text: "One " }));
  send(of("probe.1", "output", { text: "two" }));
  expect(log.stage("probe.1").attempts[0].output).toBe("One two");
  expect(log.view()).toBe(view);
  expect(log.stage("probe.2")).toBe(other);

  send(of("probe.1", "stage.status", { status: "done" }));
  expect(log.view().stages[0]).toMatchObject({ status: "done", attempts: [{ output: "One two" }] });
  expect(log.view().stages[1]).toBe(other);
});
