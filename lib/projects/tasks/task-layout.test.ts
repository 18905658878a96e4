import { expect, test } from "vitest";
import { readProjectConfig } from "@/lib/tfw/project-config";
import { placeNewTask } from "./new-task-files";
import { layoutOf, nextKey, parentForKey } from "./task-layout";
import { keyOfFolder } from "@/lib/tfw/locate";

const time = new Date("2027-03-04T05:06:07Z");
const STAMPED = 'id_format: "{PREFIX}_{YYYYMMDD}-{HHMMSS}_{ABBR}"';

test.each([
  ["", [], "tasks/T-1__route_planner"],
  ["task_prefix: LAB.", ["tasks/T-1"], "tasks/LAB-1__route_planner"],
  ["", ["tasks/archive/LAB-09_old"], "tasks/LAB-10__route_planner"],
  ["", ["docs/tasks/MY-LAB-007__a"], "docs/tasks/MY-LAB-008__route_planner"],
  ["", ["tasks/2025/20250101__a"], "tasks/2027/20270304__route_planner"],
  ["", ["tasks/2025/20250101-010101__a"], "tasks/2027/20270304-050607__route_planner"],
  ["", ["workspace/LAB_20250101-010101_A"], "workspace/LAB_20270304-050607_RP"],
  [
    "",
    ["tasks/L-1", "tasks/L-2", "workspace/2025/L_20250101-010101_A"],
    "workspace/2027/L_20270304-050607_RP",
  ],
  [
    'id_format: "{prefix}-{seq}"',
    ["tasks/L-1", "workspace/2025/L_20250101-010101_A"],
    "tasks/L-2__route_planner",
  ],
  [STAMPED, ["tasks/LAB-1"], "workspace/2027/LAB_20270304-050607_RP"],
  [
    `${STAMPED}\ntask_containers: [work/, tasks]`,
    ["tasks/2025/L_20250101-010101_A"],
    "work/2027/L_20270304-050607_RP",
  ],
  ["task_containers: [../elsewhere]", [], "workspace/2027/T_20270304-050607_RP"],
])("with %j and the tasks %j, a new one is %s", (config, folders, expected) => {
  const tasks = folders.map((folder) => ({ key: keyOfFolder(folder.replace(/.*\//, "")), folder }));
  const layout = layoutOf(readProjectConfig(config), tasks, time);
  const title = "Route planner";
  expect(placeNewTask(nextKey(layout, { title }, time), title, layout.parent).folder).toBe(expected);
});

test.each([
  ["LAB_20250607-010101_B", "workspace/2025"],
  ["LAB-7", "docs/tasks"],
])("a task that has the key %s and no files goes into %s", (key, parent) => {
  const config = readProjectConfig(`${STAMPED}\ntask_containers: [workspace]`);
  expect(parentForKey(key, config, [{ key: "LAB-1", folder: "docs/tasks/LAB-1__a" }], time)).toBe(parent);
});
