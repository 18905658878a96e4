import { expect, it } from "vitest";
import { logAmendment, loggedAmendments } from "./amendments";
import { frozenIn, keepingFrozen } from "./frozen";

const SECTIONS = ["2", "3", "3.1", "4", "7", "7.2", "10"];

it.each([
  ["", "## 3. Aim 🔒 FROZEN\n## 4. Frozen food", "3 3.1"],
  ["> **Frozen**: §3–§4, §7 (2025-02-10)\n> **Free**: §7.2", "## 3. Aim", "3 3.1 4 7"],
  ["", "## 7. Rules (frozen)\n### 7.2 Links 🟢 FREE", "7"],
  ["> **Contract**: frozen", "## 3. Aim", "3 3.1 4 7 7.2"],
  ["> **Contract**: 📝 DRAFT\n> **Frozen**: §3", "## 3. Aim 🔒 FROZEN", ""],
  ["", "## 3. Aim", ""],
])("under the header %j, %j freezes %j", (header, body, frozen) => {
  expect(SECTIONS.filter(frozenIn(`# HL\n\n${header}\n\n${body}\n`).has).join(" ")).toBe(frozen);
});

it("refuses an edit inside a frozen section, and no other", () => {
  const hl = "# HL\n\n## 2. Now\n\nSlow.\n\n## 3. Aim 🔒\n\n### Hypotheses\n\nQuick.\n";
  expect(() => keepingFrozen(hl, hl.replace("Quick", "Quicker"))).toThrow("frozen");
  const elsewhere = `${hl.replace("Slow", "Slower")}\n## Notes\n`;
  expect(keepingFrozen(hl, elsewhere)).toBe(elsewhere);
});

it.each([
  ["no log", "", "A1"],
  ["an empty table", "## 12. Amendment Log\n\n**No amendments.**\n\n| # | Change | Cost |\n|-|-|-|\n", "A1"],
  [
    "earlier rows",
    "## Журнал поправок\r\n\r\n| № | Цена | Изменение |\r\n|-|-|-|\r\n| A4 | 1 | Old |\r\n",
    "A5",
  ],
])("logs an amendment in an HL with %s", (_, log, id) => {
  const hl = logAmendment(`# HL\n\n${log}`, { change: "A | B", cost: "A week" });
  expect(loggedAmendments(hl).at(-1)).toMatchObject({ id, change: "A | B", cost: "A week" });
  expect(hl).not.toContain("No amendments");
});

it("keeps with the change what the log has no column for", () => {
  const hl = logAmendment("# HL\n\n## Amendments\n\n| # | Change |\n|-|-|\n", {
    change: "Less",
    cost: "A week",
  });
  expect(hl).toContain("| A1 | Less · Cost: A week |");
});
