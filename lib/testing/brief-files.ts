import { writeSource } from "@/lib/tfw/evidence/source-file";

export const QUEUE = "tasks/T-1__queue";
export const LOAD_TEST = `${QUEUE}/sources/S1__load_test.md`;

export const loadTest = (text: string) =>
  writeSource(
    {
      title: "Load test of two queues",
      authors: ["R. Okafor"],
      published: "2026-03-01",
      url: "https://example.com/load-test",
      retrieved: "2026-04-02T10:00:00Z",
    },
    text,
  );

/** A small task with an answer, whose evidence has a sound quotation, a misquotation and a disputed source. */
export const QUEUE_FILES = {
  [`${QUEUE}/HL-T-1__queue.md`]: `# HL — T-1: Should our job queue move to PostgreSQL?

## Hypotheses

| # | Hypothesis | Status |
|---|---|---|
| H1 | PostgreSQL keeps up with our peak | open |
| H2 | Redis loses jobs on a restart | open |
| H3 | The move takes under a week | open |
`,
  [LOAD_TEST]: loadTest(
    "<!-- page 4 -->\n\nPostgreSQL handled 9,000 jobs a second. Redis lost 14 jobs in the restart test.",
  ),
  [`${QUEUE}/sources/S2__vendor.md`]: writeSource(
    { title: "A vendor's notes", file: "notes.pdf", disputed: "They sell the migration", disputed_by: "Rex" },
    "Most teams move in three days.",
  ),
  [`${QUEUE}/research/iter1/2_gather.md`]: `# Gather

## Findings

### G1: There is room to spare

Our peak is 800 a second, and [S1: "PostgreSQL handled 9,000 jobs a second"].

### G2: A restart drops jobs

The test pulled the plug once.

It counted the losses [S1: "Redis lost 41 jobs in the restart test"].
`,
  [`${QUEUE}/research/iter1/RES.md`]: `# RES

## Answer

**Recommendation:** Move to C2.

**How sure:** Fairly sure, though H3 is weak.

**Why:** H1 holds (G1), and we keep files in Amazon S3 anyway.

| Option | Throughput | Safe on restart |
|---|---|---|
| C1: Redis | Ample | No |
| **C2** (PostgreSQL) | Enough [S1] | Yes |

## Hypotheses

| # | Hypothesis | RES Status | Evidence |
|---|---|---|---|
| H1 | PostgreSQL keeps up with our peak | ✅ Confirmed | G1 |
| H2 | Redis loses jobs on a restart | Confirmed | Seen once (G1–G2, G9) |
| H3 | The move takes under a week | Seems to hold up | [S2: "Most teams move in three days"] |

## Open Questions

| # | Question | Status | Answer |
|---|---|---|---|
| Q1 | Does vacuuming keep up? | Open | — |
| Q2 | Is there a library? | Answered | Yes |
`,
};
