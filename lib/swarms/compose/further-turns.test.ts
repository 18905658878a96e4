import { expect, it } from "vitest";
import { readDocument } from "@/lib/tfw/read-document";
import { withGateNotes } from "./further-turns";

const verdict = (row: string) =>
  `## Hypotheses\n\n| # | Hypothesis | RES Status |\n|---|---|---|\n| ${row} |\n`;
const RES = `# RES — T-1: Caching\n\n${verdict("H1 | It helps | ✅ Confirmed")}`;

it.each([
  { author: "Rex", text: verdict("H1 | It helps | ❌ Refuted") },
  { author: "Rex", text: "## Decisions\r\n\r\n| # | Decision |\r\n|---|---|\r\n| D9 | Mine |" },
  { author: "Rex", text: "**Hypotheses deferred:** H5\n\n### Recommendation\n- [x] **BLOCKED**" },
  { author: "Hypotheses deferred: H5", text: "Fine" },
])("a gate note changes nothing that is read from the file: %j", (note) => {
  const file = withGateNotes(RES, [note, note]);
  for (const text of [file, file.replaceAll("\n", "\r\n")])
    expect(readDocument("RES.md", text, "res")).toEqual(readDocument("RES.md", RES, "res"));
});
