import { expect, test } from "vitest";
import { stillToRun } from "./instances";

test.each([
  ["waiting", ["draft~1", "referee~1"]],
  ["done", []],
])("while its loop's last stage is %s, a carried stage is among %j", (status, ids) => {
  const inLoop = { flow: { loop: "referee" }, provisional: false };
  const stages = [
    { id: "plan", status: "done", flow: {}, provisional: false },
    { id: "draft~1", status: "done", ...inLoop },
    { id: "referee~1", status, ...inLoop },
  ];
  expect(stillToRun(stages).map(({ id }) => id)).toEqual(ids);
});
