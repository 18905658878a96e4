import type { Question, Spent } from "@/lib/models/ask-model";
import { Allowance } from "@/lib/runs/tools/allowance";
import type { Program } from "./programs/program";
import { NO_FOLDER, runProgram } from "./run-program";

/** One question outside any run. The program gets no tools, and an empty folder. */
export async function askProgram(program: Program, { model, system = "", prompt, signal, record }: Question) {
  const spent: Spent = { usage: { input: 0, cached: 0, output: 0 }, tokens: 0, cost: null };
  const call = {
    model,
    system,
    messages: [{ role: "user" as const, content: prompt }],
    tools: [],
    allowance: new Allowance({ files: 0, searches: 0, steps: 3 }),
    signal: signal ?? new AbortController().signal,
    emit() {},
    beforeNextCall: async () => undefined,
    spend(usage: Spent["usage"], cost?: number) {
      for (const kind of ["input", "cached", "output"] as const) spent.usage[kind] += usage[kind];
      spent.tokens += usage.input + usage.cached + usage.output;
      if (cost !== undefined) spent.cost = (spent.cost ?? 0) + cost;
    },
  };
  const { text, truncated = false } = await runProgram(program, call, NO_FOLDER).finally(
    () => spent.tokens && record?.(spent),
  );
  return { text, truncated };
}
