import type { ModelCall } from "./model-server/types";

export const TASK_FOLDER = "tasks/T-1__cache";

export const TASK_FILES = {
  "AGENTS.md": "Measure before you claim.\n",
  [`${TASK_FOLDER}/HL-T-1__cache.md`]: `# HL — T-1: A cache for the price service

## Hypotheses

| # | Hypothesis | Status |
|---|---|---|
| H1 | Most reads repeat | open |
| H2 | Stale prices do no harm | open |
`,
};

type Fields = Record<string, unknown>;

/**
 * A swarm file with automatic gates. By default its stages are look, doubt and conclude, the last of which
 * writes the RES; `stages` replaces them, and `each` changes some.
 */
export function smallSwarm({
  stages = ["look", "doubt", "conclude"],
  each = {},
  ...fields
}: { stages?: string[]; each?: Record<string, Fields> } & Fields = {}): string {
  return JSON.stringify({
    version: 1,
    name: "small",
    context: ["AGENTS.md"],
    ...fields,
    stages: stages.map((id) => ({
      id,
      mindset: { name: id, text: `You think as ${id.toUpperCase()} does.` },
      instructions: `Do the work of ${id}.`,
      gate: "auto",
      ...(id === "conclude" && { writes: "RES.md" }),
      ...each[id],
    })),
  });
}

/** Which of a small swarm's stages a call is for, whether its Mindset is in the system prompt or in a message. */
export const stageOf = ({ all }: ModelCall) =>
  [...all.matchAll(/You think as (\w+) does/g)].at(-1)?.[1]?.toLowerCase();

export const itemOf = ({ all }: ModelCall) => [...all.matchAll(/## Your item\n\n(.*)/g)].at(-1)?.[1];
