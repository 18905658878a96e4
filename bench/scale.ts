import type { Client } from "@/lib/core/api/client";
import { getTask, getTaskFilters, listTasks } from "@/lib/projects/tasks/contracts";
import { duration, growth, megabytes, race, timed, type Result } from "./measure";
import { PROJECT as project, type Setting } from "./setting";
import { COMMON_WORD, RARE_WORD } from "./tasks";

const MEMORY_LIMIT = 2e9;

const READS: Record<string, (api: Client) => Promise<unknown>> = {
  List: (api) => api.call(listTasks, { project }),
  "Count by status and owner": (api) => api.call(getTaskFilters, { project }),
  "Search for a rare word": (api) => api.call(listTasks, { project, q: RARE_WORD }),
  "Search for a common word": (api) => api.call(listTasks, { project, q: COMMON_WORD }),
  "Open a task": (api) => api.call(getTask, { project, task: "T-500" }),
};

export async function scale(setting: Setting): Promise<Result[]> {
  const small = await setting.boardWithTasks(1000);
  const large = await setting.boardWithTasks(10_000);
  const results = [growth("Import, 10,000 tasks against 1,000", [large.importMs, small.importMs], 12)];
  for (const [name, read] of Object.entries(READS)) {
    const times = await race(
      41,
      () => read(large.api),
      () => read(small.api),
    );
    results.push(growth(`${name}, 10,000 tasks against 1,000`, times, 2));
  }
  return [
    ...results,
    {
      work: "Peak memory while importing 10,000 tasks",
      measured: megabytes(large.peakBytes),
      target: `under ${megabytes(MEMORY_LIMIT)}`,
      met: large.peakBytes < MEMORY_LIMIT,
    },
    {
      work: "Back up 10,000 tasks",
      measured: duration(await timed(() => large.cli("backup", setting.folder()))),
    },
  ];
}
