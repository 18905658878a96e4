import { AppError, isAppError, messageOf } from "@/lib/errors";
import { composeSystemPrompt } from "@/lib/swarms/compose/system-prompt";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { swarmName, type Swarm } from "@/lib/swarms/schema";
import { agentName, resolveStages } from "@/lib/swarms/stages";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { oneLine } from "@/lib/text";
import { decodeText } from "@/lib/tfw/encoding";
import { readAgent, type ImportedAgent } from "./read-agent";
import type { Source } from "./sources";
import { swarmOfAgents } from "./swarm-of-agents";

export interface FoundSwarm {
  swarm: Swarm;
  /** Its file's text: that of a swarm file as it was written, comments included. */
  source: string;
  /** A swarm file comes back whole; agent files hold only part of what a swarm says. */
  from: "swarm file" | "agent files";
  warnings: string[];
}

const isSwarmFile = ({ path }: Source) => /\.(ya?ml|json)$/i.test(path);

/**
 * The way back. Each bundle gives its swarm, and the agent files that belong to none become one more swarm,
 * called `name`. A file that cannot be read is a warning, as long as something else can.
 */
export function importSwarms(sources: Source[], name?: string): { found: FoundSwarm[]; warnings: string[] } {
  const fault = name === undefined ? undefined : swarmName.safeParse(name).error?.issues[0];
  if (fault) throw new AppError("invalid", `The swarm's name ${fault.message}.`);

  const warnings: string[] = [];
  const swarms: Pick<FoundSwarm, "swarm" | "source">[] = [];
  const agents: ImportedAgent[] = [];
  for (const source of sources.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    try {
      if (isSwarmFile(source))
        swarms.push({ swarm: readSwarm(source.bytes, source.path), source: decodeText(source.bytes).text });
      else agents.push(readAgent(source));
    } catch (error) {
      warnings.push(isAppError(error) ? error.message : `${source.path} is skipped: ${messageOf(error)}.`);
    }
  }

  const found = swarms.map(({ swarm, source }): FoundSwarm => ({
    swarm,
    source,
    from: "swarm file",
    warnings: edits(swarm, agents),
  }));
  const bundled = new Set(
    swarms.flatMap(({ swarm }) => swarm.stages.map((stage) => agentName(swarm, stage))),
  );
  const loose = agents.filter((agent) => !bundled.has(agent.name));
  try {
    if (loose.length) {
      const made = swarmOfAgents(loose, name);
      found.push({ ...made, source: stringifySwarm(made.swarm), from: "agent files" });
    }
  } catch (error) {
    if (!isAppError(error)) throw error;
    warnings.push(error.message);
  }

  if (found.length) return { found, warnings };
  throw new AppError(
    "invalid",
    warnings.join("\n") || "Found no bundle, and no agent files in .claude/agents or .codex/agents.",
  );
}

/** An edit made in a bundle's agent file is not in its swarm file, and would otherwise be lost unnoticed. */
function edits(swarm: Swarm, agents: ImportedAgent[]): string[] {
  return resolveStages(swarm).flatMap((stage) => {
    const expected = oneLine(composeSystemPrompt(swarm, stage).text);
    return agents
      .filter(({ name, prompt }) => name === agentName(swarm, stage) && oneLine(prompt) !== expected)
      .map(({ path }) => `${path} differs from the swarm file, and only the swarm file is imported.`);
  });
}
