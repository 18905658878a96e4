import { describe, expect, it } from "vitest";
import { readDecision, splitRevisit, writeDecision } from "./decision";
import { readDocument } from "./read-document";

const decision = {
  text: "We move.",
  by: "Ada: the #1",
  date: "2026-12-31",
  revisit: "2027-03-01, or when load doubles",
  refreshSources: false,
  restsOn: [
    { id: "H1", status: "confirmed", stale: false },
    { id: "H2", status: "refuted", stale: true },
  ],
};

describe("DECISION.md", () => {
  it.each(["We move.", "# Mine\n\nDate: never\n\n---\nby: Eve\n---", "Переезжаем 🎉"])(
    "gives back the words %j",
    (text) => {
      for (const restsOn of [decision.restsOn, []]) {
        const written = { ...decision, text, restsOn };
        expect(readDecision(writeDecision("T-1", written))).toMatchObject({
          ...written,
          revisitOn: "2027-03-01",
        });
        expect(writeDecision("T-1", written, writeDecision("T-1", written))).toBe(
          writeDecision("T-1", written),
        );
      }
    },
  );

  it("keeps the fields that people added, and drops a date that was taken away", () => {
    const earlier = "---\nticket: OPS-4\nrevisit_on: 2020-01-01\n---\nStay.\n";
    const file = writeDecision("T-1", { ...decision, revisit: null }, earlier);
    expect(file).toContain("ticket: OPS-4");
    expect(readDecision(file).revisit).toBeNull();
  });

  it("reads one written by hand", () => {
    const text =
      "# Decision\r\n\r\n> **Decided by**: Ada\r\n- Date: 2 March 2026\r\n\r\nWe stay.\r\n\r\nRevisit: June 2027";
    expect(readDocument("tasks/T-1/DECISION.md", text).decision).toEqual({
      text: "We stay.",
      summary: "We stay.",
      by: "Ada",
      date: "2026-03-02",
      revisit: "June 2027",
      revisitOn: "2027-06-01",
      restsOn: null,
      refreshSources: true,
    });
  });

  it("warns of a file without words, and of a date that does not exist", () => {
    const read = (text) => readDocument("tasks/T-1/DECISION.md", text);
    expect(read("# Decision\n").warnings[0].message).toMatch(/states no decision/);
    expect(read("Stay.\n\nRevisit: 2027-02-30").warnings[0].message).toMatch(/nobody will be reminded/);
  });

  it("takes no day from inside a condition", () => {
    expect(splitRevisit("if the contract of 2026-01-01 ends").day).toBeNull();
    expect(splitRevisit(decision.revisit)).toEqual({ day: "2027-03-01", condition: "when load doubles" });
  });
});
