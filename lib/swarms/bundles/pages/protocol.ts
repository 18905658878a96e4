import { bullets, paragraphs } from "@/lib/tfw/markdown/write";
import { kindOf } from "@/lib/swarms/kinds";
import type { Plan } from "../plan";
import { code, codeList, literal, table } from "./markdown";

/** swarm.md. It is the same for every platform, so it is written from the swarm alone. */
export function protocolPage({ swarm, stages }: Pick<Plan, "swarm" | "stages">): string {
  const kind = kindOf(swarm).bundle;
  const ownContext = stages.flatMap(({ id, context }) => {
    const own = context.filter((path) => !swarm.context.includes(path));
    return own.length ? `${code(id)} also loads ${codeList(own)}.` : [];
  });

  return paragraphs(
    `# The ${swarm.name} swarm`,
    swarm.description && literal(swarm.description),
    "## When to use it",
    swarm.when ? literal(swarm.when) : kind.when,
    "## What Mindset each stage takes",
    table(
      ["Stage", "Mindset", "Agent", "Gets", "Writes", "Gate"],
      stages.map(({ id, mindset, agent, inputs, writes, gate }) => [
        id,
        literal(mindset.name),
        agent,
        inputs.join(", ") || "none",
        code(writes),
        gate,
      ]),
    ),
    "A stage's card, in `stages/` beside this file, holds its whole Mindset, its context and its instructions. " +
      "A fresh agent has the card as its system prompt and starts with an empty conversation.",
    "## What context each stage gets",
    bullets([
      `Every stage gets ${kind.gets}.`,
      swarm.context.length > 0 && `Every stage loads ${codeList(swarm.context)}.`,
      ...ownContext,
      "It gets the full files of the stages under Gets, never their authors' reasoning or conversation.",
    ]),
    "## How results flow",
    bullets([
      `Agents return text. The coordinator writes it, unchanged, into ${kind.folder}.`,
      "At a human gate a person approves or asks for a revision. What they say goes into the stage's file.",
      "Stages that do not depend on each other may run at once.",
      "Interrupted work resumes at the first stage whose file is missing.",
      swarm.execution === "single"
        ? "This swarm is single: one agent takes each Mindset in turn, in one conversation."
        : "Where no fresh agent can be started, or execution is single, one agent takes each Mindset in turn.",
    ]),
  );
}
