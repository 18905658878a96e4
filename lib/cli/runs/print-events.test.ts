import { expect, onTestFinished, test, vi } from "vitest";
import { eventPrinter } from "./print-events";

/** All that a terminal would show of these events. */
function shown(stages, events) {
  let text = "";
  const write = (piece) => !!(text += piece);
  const spy = vi.spyOn(process.stderr, "write").mockImplementation(write);
  onTestFinished(() => spy.mockRestore());
  [{ type: "run.created", stages }, ...events].forEach(eventPrinter("R", { write }).print);
  return text;
}

const started = (stage) => ({ type: "attempt.started", stage, attempt: 1, reason: "first", context: [] });
const piece = (stage, text) => ({ type: "output", stage, attempt: 1, text });
const ended = (stage) => ({ type: "attempt.ended", stage, attempt: 1, status: "done", flags: [] });

test("items that write at once are printed one after the other", () => {
  const [a, b] = ["probe.1", "probe.2"];
  const stages = [
    { id: a, item: { label: "Redis" } },
    { id: b, item: { label: "Valkey" } },
  ];
  const pieces = [piece(a, "Old "), piece(b, "New "), piece(a, "hand."), piece(b, "fork.")];
  expect(shown(stages, [started(a), started(b), ...pieces, ended(b), ended(a)])).toBe(
    "── probe.2: Valkey\nNew fork.\n── probe.1: Redis\nOld hand.",
  );
});

test("a loop at its limit shows the commands that can pass its gate", () => {
  const stage = "referee~3";
  const events = [
    { type: "stage.outcome", stage, outcome: "NEEDS WORK", repeats: null },
    { type: "stage.status", stage, status: "waiting", waitingFor: "gate" },
  ];
  const text = shown([{ id: stage, flow: { outcomes: ["APPROVE", "NEEDS WORK"] } }], events);
  expect(text.match(/(?<=swarmboard gate R referee~3 approve ).*/g)).toEqual([
    "--another-round",
    "--outcome APPROVE",
    '--outcome "NEEDS WORK"',
  ]);
});

test("an output's counts come before its flags", () => {
  const evidence = { findings: 3, citedFindings: 2, quotations: 1, quotationsFound: 0 };
  const flags = [{ kind: "quote", message: "It is not in S1." }];
  expect(shown([{ id: "look" }], [started("look"), { ...ended("look"), evidence, flags }])).toContain(
    "look: 2 of 3 findings cited, 0 of 1 quotation found\nlook: It is not in S1.",
  );
});
