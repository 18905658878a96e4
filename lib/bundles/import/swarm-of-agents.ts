import { AppError } from "@/lib/errors";
import { slugify } from "@/lib/projects/slugify";
import { complaintOf } from "@/lib/swarms/describe-issue";
import { freeStageId } from "@/lib/swarms/design/reshape";
import { MAX_STAGES, stageSchema, swarmName, swarmSchema, type Stage } from "@/lib/swarms/schema";
import { stageTitle } from "@/lib/swarms/stages";
import { byNaturalOrder } from "@/lib/text";
import type { ImportedAgent } from "./read-agent";

const UNNAMED = "imported";

/** One fresh stage per agent: the prompt is its Mindset, the description its instructions. */
export function swarmOfAgents(all: ImportedAgent[], name?: string) {
  const warnings: string[] = [];
  const agents = withoutTwins(all, warnings);
  if (agents.length > MAX_STAGES)
    throw new AppError(
      "too_large",
      `These are ${agents.length} agents, and a swarm has at most ${MAX_STAGES} stages. Choose the files that you want.`,
    );

  const prefix = sharedPrefix(agents);
  const stages: Stage[] = [];
  for (const agent of agents) {
    const role = prefix ? agent.name.slice(prefix.length + 1) : agent.name;
    const stage = stageSchema.safeParse(
      {
        id: freeStageId({ stages }, slugify(role, "-", 29) || "stage"),
        mindset: { name: stageTitle(role).slice(0, 80), text: agent.prompt },
        instructions: agent.description ?? "Do the work that your Mindset describes, and return your report.",
        ...partsOf(agent.prompt),
        ...(agent.tools && { tools: agent.tools }),
        ...(agent.model && { model: agent.model }),
      },
      { reportInput: true },
    );
    if (stage.success) stages.push(stage.data);
    const issue = stage.error?.issues[0];
    if (issue) warnings.push(`${agent.path} is skipped: its ${issue.path.join(" ")} ${complaintOf(issue)}.`);
    else if (agent.dropped.length)
      warnings.push(`${agent.path}: a swarm has no place for ${agent.dropped.join(", ")}.`);
  }
  if (!stages.length) throw new AppError("invalid", warnings.join("\n"));
  const isNumbered = stages.every(({ writes = "" }) => /^\d/.test(writes));
  if (isNumbered) stages.sort((a, b) => byNaturalOrder(a.writes ?? "", b.writes ?? ""));
  else if (stages.length > 1)
    warnings.push("Agent files have no order, so the stages are in that of their names.");
  return { swarm: swarmSchema.parse({ version: 1, name: name ?? prefix ?? UNNAMED, stages }), warnings };
}

/** A prompt that our composer wrote goes back into the fields that it was made from. */
function partsOf(prompt: string): Partial<Stage> | undefined {
  const [, name, mindset] = /^## Mindset: (.+)\n\n([^]+?)\n\n## Context\n/.exec(prompt) ?? [];
  const [, instructions, writes, rest = ""] =
    /\n## Stage: .+\n\n([^]+)\n\nReply with the full text of (\S+\.md) in Markdown([^]*)/.exec(prompt) ?? [];
  if (!name || !mindset || !instructions) return undefined;
  const [text = "", test] = mindset.split("\n\nBefore you finish, ask yourself: ");
  const items = (pattern: RegExp) => rest.match(pattern) ?? undefined;
  const [sections, checklist] = [items(/(?<=^- )(?!\[ \] ).+/gm), items(/(?<=^- \[ \] ).+/gm)];
  return { mindset: { name, text, test }, instructions, writes, sections, checklist };
}

/** The same agent is often kept for both platforms. Claude Code's file sorts first, and also lists tools. */
function withoutTwins(agents: ImportedAgent[], warnings: string[]): ImportedAgent[] {
  const byName = new Map<string, ImportedAgent>();
  for (const agent of agents) {
    const twin = byName.get(agent.name);
    if (!twin) byName.set(agent.name, agent);
    else if (twin.prompt !== agent.prompt)
      warnings.push(`${agent.path} is skipped: ${twin.path} has the same name and another prompt.`);
  }
  return [...byName.values()].sort((a, b) => byNaturalOrder(a.name, b.name));
}

/** `audit-gather` and `audit-judge` are stages of `audit`. */
function sharedPrefix(agents: ImportedAgent[]): string | undefined {
  const prefixes = new Set(agents.map(({ name }) => /^([^-]+)-./.exec(name)?.[1]));
  const [prefix] = prefixes;
  return agents.length > 1 && prefixes.size === 1 ? swarmName.safeParse(prefix).data : undefined;
}
