import { renderTable } from "@/lib/tfw/markdown/table";
import type { ModelCall, Script } from "./types";

/** The message that opened the stage which a call belongs to. */
const assignmentOf = ({ messages }: ModelCall) =>
  messages.findLast(({ role, content }) => role === "user" && /^Now write /m.test(content))?.content ?? "";

/** The name of the file that a call asks for, such as `2_gather.md`. */
export const fileOf = (call: ModelCall) => /^Now write .*?([^/\s]+)\.$/m.exec(assignmentOf(call))?.[1] ?? "";

/**
 * A well-formed file for any stage: its required sections, its checklist ticked, its first outcome, and verdicts
 * that alternate between confirmed and refuted. A revision starts with the words "Revised as asked."
 */
export function wellFormedReply(call: ModelCall): string {
  const assignment = assignmentOf(call);
  const prompt = assignment.includes("## Mindset: ")
    ? (assignment.split("\n# Material\n")[0] ?? "")
    : call.system;
  const listAfter = (lead: string) =>
    prompt
      .split(lead)[1]
      ?.split("\n\n")[0]
      ?.match(/(?<=^- ).*/gm) ?? [];
  const file = fileOf(call);
  const isReview = file.startsWith("REVIEW");
  const sections = new Set([
    ...listAfter("It must have these sections:"),
    ...(file === "RES.md" ? ["Hypotheses"] : []),
  ]);
  const checklist = listAfter("tick only what is true:").map((item) => `- ${item.replace("[ ]", "[x]")}`);
  const bodies: Record<string, string | undefined> = {
    ...BODIES,
    Hypotheses: hypothesesTable(assignment, file),
  };
  return `${[
    `# ${file.replace(/^\d+_|\.md$/g, "").replace(/^./, (first) => first.toUpperCase())}`,
    ...(isReview ? ["> **Verdict**: ✅ APPROVE"] : []),
    call.last.startsWith("# Changes requested") ? "Revised as asked." : `This is the first draft of ${file}.`,
    ...[...sections].map(
      (title) => `## ${title}\n\n${bodies[title] ?? "Nothing here speaks against the plan."}`,
    ),
    ...(checklist.length ? [`## Checkpoint\n\n${checklist.join("\n")}`] : []),
    ...(/^OUTCOME: .*/m.exec(prompt) ?? []),
  ].join("\n\n")}\n`;
}

export const presetScript: Script = (call) => wellFormedReply(call).match(/[^]{1,40}/gu) ?? [];

const table = (header: string[], ...rows: string[][]) => renderTable(header, rows);

function hypothesesTable(assignment: string, file: string): string {
  const inFocus = [
    ...(assignment.split("\n# Assignment\n").at(-1) ?? "").matchAll(/^> - (\S+) \((\w+\??)\): (.*)/gm),
  ];
  const rows = inFocus.map(([, id = "", status = "", statement = ""]) => [
    id,
    statement.replaceAll("|", "\\|"),
    status,
  ]);
  if (file !== "RES.md") return table(["#", "Hypothesis", "HL Status"], ...rows);
  return table(
    ["#", "Hypothesis", "HL Status", "RES Status", "Evidence"],
    ...rows.map((row, index) => [...row, index % 2 ? "Refuted" : "Confirmed", "G1"]),
  );
}

const BODIES = {
  Options: "- Redis\n- Memcached\n- No cache",
  Dimensions: table(
    ["Dimension", "Alt A", "Alt B"],
    ["D1: Store", "memory", "disk"],
    ["D2: Expiry", "timer", "never"],
  ),
  Findings:
    "### G1: Reads dominate\n\nNine requests in ten are reads, and most of them repeat within a minute.",
  "Configuration Space": table(
    ["Config", "Store", "Expiry"],
    ["C1", "memory", "timer"],
    ["C2", "memory", "never"],
  ),
  "Consistency Check": [
    "**Incompatible pairs:**",
    table(
      ["Dimension A", "Alternative", "Dimension B", "Alternative", "Why incompatible"],
      ["Store", "memory", "Expiry", "never", "Memory runs out"],
    ),
    "**Surviving configurations:**",
    table(["Config", "Store", "Expiry", "Notes"], ["C1", "memory", "timer", "Holds under load"]),
  ].join("\n\n"),
  Decisions: table(["#", "Decision", "Rationale"], ["D1", "Keep entries in memory, with a timer", "G1"]),
  "Open Questions": table(
    ["#", "Question", "Status", "Answer"],
    ["Q1", "How long may an entry live?", "Open", ""],
  ),
  "Iteration Status": "### Recommendation\n\n- [x] **SUFFICIENT** — the decision can be made",
  Verdict: "**✅ APPROVE**",
};
