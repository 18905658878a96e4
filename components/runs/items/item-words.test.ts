import { expect, test } from "vitest";
import { changesByOthers, flaggedAmong } from "./item-words";

const item = (number, ...by) => ({ status: "done", item: { number }, attempts: by.map((by) => ({ by })) });

test("the gate names the items that someone else changed last, also if a repair turn followed", () => {
  const items = [
    item(1, null),
    item(2, null, "Ben"),
    item(3, null, "Ben", "Ada"),
    item(4, null, "Ben", null),
    item(5, null, "Cy"),
    { ...item(6, null, "Cy"), status: "skipped" },
  ];
  expect(changesByOthers(items, "Ada")).toEqual(["Ben changed items 2 and 4.", "Cy changed item 5."]);
});

test("the gate gives the reason that all flagged items share", () => {
  const flagged = (message) => ({ status: "done", attempts: [{ flags: [{ message }] }] });
  expect(flaggedAmong([item(1, null)])).toEqual([]);
  expect(flaggedAmong([flagged("No search."), item(2, null), flagged("No search.")])).toEqual([
    "Flagged: 2 items.",
    "No search.",
  ]);
  expect(flaggedAmong([flagged("No search."), flagged("Cut off.")])).toEqual(["Flagged: 2 items."]);
});
