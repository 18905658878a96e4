import { AppError } from "@/lib/core/errors";
import { slugify } from "@/lib/projects/slugify";
import { inWords } from "@/lib/tfw/markdown/write";
import { explainSwarmIssue } from "@/lib/swarms/describe-issue";
import { freeStageId, withInputs } from "@/lib/swarms/design/reshape";
import { MAX_STAGES, stageSchema, swarmName, swarmSchema, type Stage } from "@/lib/swarms/schema";
import { stageTitle } from "@/lib/swarms/stages";
import { isSame } from "@/lib/swarms/values";
import { byNaturalOrder } from "@/lib/core/text";
import { meansTheSame } from "../meaning";
import type { ImportedAgent } from "./agent-of";
import { readComposedPrompt, type ComposedPrompt } from "./composed-prompt";

const UNNAMED = "imported";
const STOCK_INSTRUCTIONS = "Do the work that your Mindset describes, and return your report.";

interface Made {
  agent: ImportedAgent;
  stage: Stage;
  composed?: ComposedPrompt;
}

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
  const made: Made[] = [];
  for (const agent of agents) {
    const role = prefix ? agent.name.slice(prefix.length + 1) : agent.name;
    const composed = readComposedPrompt(agent.prompt);
    const { data: stage, error } = stageSchema.safeParse(
      {
        mindset: { name: stageTitle(role).slice(0, 80), text: agent.prompt },
        instructions: agent.description ?? STOCK_INSTRUCTIONS,
        ...composed?.fields,
        id: freeStageId({ stages: made.map((other) => other.stage) }, slugify(role, "-", 29) || "stage"),
        ...(agent.tools && { tools: agent.tools }),
        ...(agent.model && { model: agent.model }),
      },
      { error: explainSwarmIssue },
    );
    const issue = error?.issues[0];
    if (issue) warnings.push(`${agent.label} is skipped: its ${issue.path.join(" ")} ${issue.message}.`);
    if (stage) made.push({ agent, stage, composed });
  }
  if (!made.length) throw new AppError("invalid", warnings.join("\n"));

  const isNumbered = made.every(({ stage }) => /^\d/.test(stage.writes ?? ""));
  if (isNumbered) made.sort((a, b) => byNaturalOrder(a.stage.writes ?? "", b.stage.writes ?? ""));
  warnings.push(...made.flatMap((one) => describeLosses(one, made)));
  if (!isNumbered && made.length > 1)
    warnings.push("Agent files have no order, so the stages are in that of their names.");

  const stages = withInputs(
    made.map(({ stage }) => stage),
    (_, index) => {
      const reads = made[index]?.composed?.reads;
      const inputs = reads
        ? made.filter(({ stage }) => reads.includes(stage.writes ?? ""))
        : made.slice(0, index);
      return inputs.map(({ stage }) => stage.id);
    },
  );
  const kind = made.find(({ composed }) => composed)?.composed?.kind;
  return {
    swarm: swarmSchema.parse({ version: 1, name: name ?? prefix ?? UNNAMED, kind, stages }),
    warnings,
  };
}

/** One warning with all that a stage lacks of its agent, or none. */
function describeLosses({ agent, composed }: Made, all: Made[]): string[] {
  const unwritten = composed?.reads.filter((file) => !all.some(({ stage }) => stage.writes === file)) ?? [];
  const sentences = [
    agent.dropped.length > 0 && `A swarm has no place for ${agent.dropped.join(", ")}.`,
    ...agent.notes,
    !agent.description && !composed && "It has no description, so the stage gets stock instructions.",
    unwritten.length > 0 && `It read ${inWords(unwritten)}, which none of these agents writes.`,
    composed?.fields.each &&
      "It works on one item at a time, but its file does not say of which list, so they are typed when a run starts.",
    composed?.listed.length &&
      `It listed items under ${inWords(composed.listed)}, but its file does not say for which stage.`,
    composed?.fields.outcomes && "Its outcomes are kept, but its file does not say what they repeat or skip.",
  ].filter(Boolean);
  return sentences.length ? [`${agent.label}: ${sentences.join(" ")}`] : [];
}

/** The same agent is often kept for several platforms. The first file that lists its tools is taken. */
function withoutTwins(agents: ImportedAgent[], warnings: string[]): ImportedAgent[] {
  const byName = new Map<string, ImportedAgent>();
  for (const agent of agents.toSorted((a, b) => Number(!a.tools) - Number(!b.tools))) {
    const twin = byName.get(agent.name);
    if (!twin) byName.set(agent.name, agent);
    const extras = twin ? extrasOf(agent, twin) : [];
    if (twin && extras.length)
      warnings.push(
        `${agent.label} is skipped, as ${twin.label} has the same name. Left out: ${extras.join(", ")}.`,
      );
  }
  return [...byName.values()].sort((a, b) => byNaturalOrder(a.name, b.name));
}

/** What an agent says that its twin does not. */
const extrasOf = (agent: ImportedAgent, twin: ImportedAgent) => [
  ...(meansTheSame("prompt.md", agent.prompt, twin.prompt) ? [] : ["its prompt"]),
  ...(["description", "tools", "model"] as const)
    .filter((key) => agent[key] && !isSame(agent[key], twin[key]))
    .map((key) => `its ${key}`),
  ...agent.dropped,
];

/** `audit-gather` and `audit-judge` are stages of `audit`. */
function sharedPrefix(agents: ImportedAgent[]): string | undefined {
  const prefixes = new Set(agents.map(({ name }) => /^([^-]+)-./.exec(name)?.[1]));
  const [prefix] = prefixes;
  return agents.length > 1 && prefixes.size === 1 ? swarmName.safeParse(prefix).data : undefined;
}
