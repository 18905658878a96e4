import { fileOf, type Script } from "@/lib/testing/model-server";
import { linesAt, pdfOf } from "@/lib/testing/source-files";
import { renderTable } from "@/lib/tfw/markdown/table";

// An invented team's question, their report, and what a model might write about them.

export const QUESTION = "Should we move our job queue from Redis to PostgreSQL?";

const FACTS = {
  loss: "Two Redis failovers lost 214 jobs that had already been accepted",
  peak: "The busiest minute of the year reached 180 jobs a second",
  test: "PostgreSQL sustained 1,400 jobs a second and lost none in ten failovers",
  delay: "The median wait for a worker rose from 4 ms to 38 ms",
};

const page = (title: string, ...facts: string[]) => [
  { text: title, y: 730, size: 18 },
  ...linesAt(facts.flatMap((fact) => [`${fact}.`, ""])),
];

export const REPORT = {
  name: "queue-review.pdf",
  mimeType: "application/pdf",
  buffer: pdfOf(
    [page("Job queue review", FACTS.loss, FACTS.peak), page("The load test", FACTS.test, FACTS.delay)],
    "/Info << /Title (Job queue review) >>",
  ),
};

const FRAMING = {
  options: ["Stay on Redis as it is", "Keep Redis, and write every job to disk", "Move to PostgreSQL"],
  criteria: ["No accepted job is lost", "Room for peak load"],
  constraints: ["No downtime during the change"],
  hypotheses: [
    "Redis loses accepted jobs when it fails over",
    "PostgreSQL can carry five times our peak load",
    "Jobs start just as quickly on PostgreSQL",
  ],
};

export const RECOMMENDATION = "Move the job queue to PostgreSQL.";
export const QUOTED = FACTS.loss;

const cite = (fact: keyof typeof FACTS) => `[S1: "${FACTS[fact]}"]`;
const table = (header: string[], ...rows: string[][]) => renderTable(header, rows);
const [lost, carries, quick] = FRAMING.hypotheses;

const STAGES: Record<string, string[]> = {
  "1_briefing.md": [
    "# Briefing",
    "## Research Plan",
    "Take the losses and the load from the review, lay out the ways to store jobs, and attack the favourite.",
    "## Hypotheses",
    table(
      ["#", "Hypothesis", "HL Status"],
      ...FRAMING.hypotheses.map((one, at) => [`H${at + 1}`, one, "open"]),
    ),
    "## Scope Intent",
    "The job queue only. The cache stays on Redis.",
  ],
  "2_gather.md": [
    "# Gather",
    "## Findings",
    "### G1: Redis has lost accepted jobs",
    `It happened twice this year: ${cite("loss")}.`,
    "### G2: PostgreSQL carries over seven times the peak",
    `The peak is modest: ${cite("peak")}. The test went far past it: ${cite("test")}.`,
    "### G3: Jobs start later on PostgreSQL",
    `Workers poll, which takes time: ${cite("delay")}.`,
    "## Dimensions",
    table(
      ["Dimension", "Alt A", "Alt B"],
      ["D1: Store", "Redis", "PostgreSQL"],
      ["D2: Writes", "in memory", "to disk"],
    ),
  ],
  "3_extract.md": [
    "# Extract",
    "## Configuration Space",
    table(
      ["Config", "D1: Store", "D2: Writes"],
      ["C1", "Redis", "in memory"],
      ["C2", "Redis", "to disk"],
      ["C3", "PostgreSQL", "to disk"],
    ),
    "## Findings",
    "### E1: Safety is paid for in delay",
    "The store that lost nothing (G2) is also the slower to start a job (G3).",
  ],
  "4_challenge.md": [
    "# Challenge",
    "## Consistency Check",
    "**Eliminated configurations:**",
    table(
      ["Config", "Why eliminated"],
      ["C1", "It has lost jobs twice (G1)"],
      ["C2", "A replica can still lag behind at a failover"],
    ),
    "**Surviving configurations:**",
    table(
      ["Config", "D1: Store", "D2: Writes", "Notes"],
      ["C3", "PostgreSQL", "to disk", "Kept every job in ten failovers"],
    ),
    "## Findings",
    "### K1: The test was run only once",
    `It says nothing of a table that has grown for months: ${cite("test")}.`,
  ],
  "RES.md": [
    `# RES — T-1: ${QUESTION}`,
    "## Answer",
    [
      `- **Recommendation:** ${RECOMMENDATION}`,
      "- **How sure:** Medium. It rests on one load test.",
      `- **Why:** Redis drops work: ${cite("loss")}. PostgreSQL carries over seven times our peak.`,
      "- **What would change it:** A job that must start within 10 ms, or a peak above 1,000 jobs a second.",
    ].join("\n"),
    table(
      ["Option", ...FRAMING.criteria, "Little to operate"],
      [FRAMING.options[0], "No: 214 lost", "Yes", "Two systems"],
      [FRAMING.options[1], "Not at a failover", "Not tested", "Two systems"],
      [FRAMING.options[2], "Yes, in ten failovers", "Seven times the peak", "One system"],
    ),
    "## Decisions",
    table(
      ["#", "Decision", "Rationale"],
      ["D1", "Move the jobs to PostgreSQL, one kind at a time", "G1, G2"],
    ),
    "## Open Questions",
    table(
      ["#", "Question", "Status", "Answer"],
      ["Q1", "Does the queue slow down as its table grows?", "Open", ""],
    ),
    "## Hypotheses",
    table(
      ["#", "Hypothesis", "HL Status", "RES Status", "Evidence"],
      ["H1", lost, "open", "Confirmed", "G1"],
      ["H2", carries, "open", "Confirmed", "G2"],
      ["H3", quick, "open", "Refuted", "G3"],
    ),
    "## Iteration Status",
    "### Recommendation",
    "- [x] **SUFFICIENT** — the decision can be made",
    "## Conclusion",
    "PostgreSQL keeps every job, and starts it a little later. The weakest point is the single load test.",
  ],
};

export const storyScript: Script = (call) => {
  const blocks = STAGES[fileOf(call)];
  if (!blocks) return [JSON.stringify(FRAMING)];
  const checks = call.system.split("tick only what is true:")[1]?.match(/^- \[ \] .*/gm) ?? [];
  const checkpoint = checks.length ? ["## Checkpoint", checks.join("\n").replaceAll("[ ]", "[x]")] : [];
  return [`${[...blocks, ...checkpoint].join("\n\n")}\n`];
};
