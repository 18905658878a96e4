import { expect, test } from "vitest";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { FOLDER, HL, projectWith, SAMPLE, textOf } from "@/lib/testing/sample-project";
import { moveTaskFolder } from "./contracts";

useDatabase();
const client = restClient();

const board = (address) =>
  [
    "## Task Board",
    "",
    "| ID | Task | Status | HL |",
    "|---|---|---|---|",
    `| [AB-1](${address}/)   | Cache | RES | [✅](${address}/HL.md#top "HL") |`,
    `| [AB-2](${FOLDER}_too/) | After [it](<${address}>) | TODO | [web](https://example.com/${FOLDER}/) |`,
    "",
  ].join("\r\n");

test.each([
  ["README.md", FOLDER, "tasks/done/AB-1__edge%20\\(v2\\)"],
  ["tasks/README.md", "AB-1__cache", "done/AB-1__edge%20\\(v2\\)"],
])(
  "the links of the Task Board in %s follow a move and back, and nothing else changes",
  async (path, from, to) => {
    const project = await projectWith({ [path]: board(from), [HL]: SAMPLE[HL] });
    const moveTo = async (folder) => {
      await client.call(moveTaskFolder, { project, task: "AB-1", folder });
      return textOf(project, path);
    };
    expect(await moveTo("tasks/done/AB-1__edge (v2)")).toBe(board(to));
    expect(await moveTo(FOLDER)).toBe(board(from));
  },
);
