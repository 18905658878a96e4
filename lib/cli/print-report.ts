import { countOutcomes, statusText } from "@/lib/tfw/guesses";
import type { Report } from "@/lib/tfw/report";
import { print, printJson, tell } from "./output";

const STATEMENT_WIDTH = 70;

const shorten = (text: string) =>
  text.length > STATEMENT_WIDTH ? `${text.slice(0, STATEMENT_WIDTH - 1)}…` : text;

function printTask({ key, title, status, hypotheses, iterations }: Report["tasks"][number]) {
  print(`${key}  ${shorten(title)}  [${status}]`);
  const idWidth = Math.max(0, ...hypotheses.map(({ id }) => id.length));
  const statusWidth = Math.max(10, ...hypotheses.map((hypothesis) => statusText(hypothesis).length));
  for (const hypothesis of hypotheses)
    print(
      `  ${hypothesis.id.padEnd(idWidth)}  ${statusText(hypothesis).padEnd(statusWidth)}  ${shorten(hypothesis.statement)}`,
    );
  for (const { number, state, decisions, configurations, recommendation } of iterations) {
    const { survivors, unclear } = countOutcomes(configurations);
    const outcomes = `${survivors} survived${unclear ? `, ${unclear} unclear` : ""}`;
    const parts = [
      state,
      decisions.length > 0 && `decisions: ${decisions.length}`,
      configurations.length > 0 && `configurations: ${configurations.length} (${outcomes})`,
      recommendation?.outcome.replace("-", " "),
    ];
    print(`  iteration ${number}: ${parts.filter(Boolean).join(", ")}`);
  }
}

/** What `inspect` and `report` show: the whole report as JSON, or a summary with its warnings on standard error. */
export function printReport(report: Report, { json }: { json?: boolean }): void {
  if (json) return printJson(report);
  report.tasks.forEach(printTask);
  if (report.tasks.length === 0)
    print("No tasks found. A task is a folder such as tasks/KEY-1__title with a framing (HL) in it.");
  for (const { file, line, message } of report.warnings) tell(`${file}:${line}: ${message}`);
}
