import type { Bundle } from "@/lib/swarms/bundles/bundle";
import { openRepository } from "@/lib/swarms/bundles/disk/repository";
import { planChanges } from "@/lib/swarms/bundles/plan-changes";
import { swarmSchema, type SwarmInput } from "@/lib/swarms/schema";

type StageInput = SwarmInput["stages"][number];

export const stage = (id: string, fields: Partial<StageInput> = {}): StageInput => ({
  id,
  mindset: { name: "Explorer", text: `The Mindset of ${id}.` },
  instructions: `The instructions of ${id}.`,
  ...fields,
});

export const auditSwarm = (fields: Partial<SwarmInput> = {}) =>
  swarmSchema.parse({ version: 1, name: "audit", stages: [stage("gather"), stage("judge")], ...fields });

/** Writes a bundle as `swarmboard bundle` does, and returns what changed. */
export function install(bundle: Bundle, folder: string, options?: Parameters<typeof planChanges>[2]) {
  const repository = openRepository(folder);
  const changes = planChanges(bundle, repository, options).filter(({ action }) => action !== "unchanged");
  repository.apply(changes);
  return changes;
}

/** Plan lists leads, Probe takes each, Draft and Referee loop, and Polish runs only after an approval. */
export const leadsSwarm = (
  fields: Partial<SwarmInput> = {},
  changes: Record<string, Partial<StageInput>> = {},
) => {
  const stages: Record<string, Partial<StageInput>> = {
    plan: {},
    probe: { each: { stage: "plan", section: "Leads" } },
    draft: {},
    referee: {
      outcomes: ["APPROVE", "REVISE", "REJECT"],
      repeat: { from: "draft", while: "REVISE", max: 2 },
    },
    polish: { if: { stage: "referee", outcome: "APPROVE" }, writes: "ANSWER.md" },
  };
  return auditSwarm({
    name: "leads",
    kind: "document",
    stages: Object.entries(stages).map(([id, own]) => stage(id, { gate: "auto", ...own, ...changes[id] })),
    ...fields,
  });
};
