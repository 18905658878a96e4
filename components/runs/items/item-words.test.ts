import { expect, test } from "vitest";
import { changesByOthers } from "./item-words";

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
