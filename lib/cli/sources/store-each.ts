import { isAppError, messageOf } from "@/lib/core/errors";
import type { Stored } from "@/lib/sources/contracts";
import type { Report } from "@/lib/sources/extract/types";
import { describeOutcome } from "@/lib/sources/send-source";
import { print, showProgress, tell } from "../output";

export interface Step {
  task: string;
  /** The file, the address or the id, as it is shown. */
  name: string;
  store(report: Report): Promise<Stored>;
}

/** Stores one source after another. A failure is told and makes the command exit with 1, after the rest. */
export async function storeEach(steps: Step[], { json }: { json?: boolean }) {
  const items = [];
  const failures = [];
  for (const [index, { task, name, store }] of steps.entries()) {
    const doing = `Reading ${name}${steps.length > 1 ? ` (${index + 1} of ${steps.length})` : ""}`;
    try {
      if (process.stderr.isTTY) showProgress(doing);
      else tell(doing);
      const stored = await store(({ page, pages }) => showProgress(`${doing}: page ${page} of ${pages}`));
      showProgress("");
      const { source, outcome, namesake } = stored;
      items.push({ ...source, task, outcome });
      if (!json) print(`${task}/${source.id} ${describeOutcome(stored)}: ${source.title}`);
      else if (outcome !== "added") tell(`${task}/${source.id} ${describeOutcome(stored)}`);
      for (const gap of source.gaps ?? []) tell(`warning: ${name}: ${gap}`);
      if (namesake)
        tell(
          `${namesake} has the same name, and is unchanged. If ${name} is its newer version, remove ${source.id} and add it with --replace ${namesake}.`,
        );
    } catch (error) {
      showProgress("");
      const message = messageOf(error);
      failures.push({ task, name, message });
      tell(`failed: ${name}: ${message}`);
      if (isAppError(error) && (error.details as { doubt?: string } | undefined)?.doubt)
        tell("To store that page all the same, refresh it with --force.");
      process.exitCode = 1;
    }
  }
  return { items, failures };
}
