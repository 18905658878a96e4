import { bullets, paragraphs } from "@/lib/tfw/markdown/write";
import { kindOf } from "@/lib/swarms/kinds";
import type { Each } from "@/lib/swarms/schema";
import type { Plan } from "../plan";
import { code, codeList, literal, table } from "./markdown";
import { fetchesPages } from "./sources";

/** swarm.md. It is the same for every platform, so it is written from the swarm alone. */
export function protocolPage({ swarm, stages, loops }: Pick<Plan, "swarm" | "stages" | "loops">): string {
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
      'It quotes the task\'s `sources/` as `[Sn: "exact words"]`.',
      "It gets the full files of the stages under Gets, never their authors' reasoning or conversation.",
    ]),
    "## How results flow",
    bullets([
      `Agents return text. The coordinator writes it, unchanged, into ${kind.folder}.`,
      fetchesPages({ stages }) &&
        "It saves each fetched page that they cite as the next source, with its address and date.",
      "Quotations are checked before the gate.",
      "At a human gate a person approves or asks for a revision. What they say goes into the stage's file.",
      stages.some(({ gate }) => gate === "checked") && "A checked gate waits only if something is flagged.",
      ...shapeRules({ stages, loops }),
      "Stages that do not depend on each other may run at once.",
      `Interrupted work resumes at the first stage whose file is missing${stages.some((stage) => stage.if) ? " and that is not skipped" : ""}.`,
      swarm.execution === "single"
        ? "This swarm is single: one agent takes each Mindset in turn, in one conversation."
        : "Where no fresh agent can be started, or execution is single, one agent takes each Mindset in turn.",
    ]),
  );
}

function shapeRules({ stages, loops }: Pick<Plan, "stages" | "loops">) {
  return [
    ...stages.map(({ id, each }) => each && `${code(id)} runs once for each ${itemOf(each)}.`),
    stages.some(({ each }) => each) &&
      "No item sees another's work. One file holds their replies in order. A failed item waits for a person.",
    ...stages.map(
      ({ id, outcomes }) => outcomes && `${code(id)} ends with an outcome: ${codeList(outcomes)}.`,
    ),
    stages.some(({ outcomes }) => outcomes) && "A person settles an outcome that cannot be read.",
    ...loops.map(
      (loop) =>
        `While ${code(loop.to)} says ${code(loop.while)}, work goes back to ${code(loop.from)}. After round ${loop.max}, a person decides.`,
    ),
    loops.length > 0 && "Each round gets the last draft and the objection. Only the last round is written.",
    ...stages.map(
      ({ id, if: only }) =>
        only && `${code(id)} is skipped unless ${code(only.stage)} says ${code(only.outcome)}.`,
    ),
  ];
}

const ITEM_OF = {
  hypotheses: "hypothesis in focus",
  sources: "source",
  items: "item that the request lists",
};

const itemOf = (each: Each) =>
  typeof each === "string"
    ? ITEM_OF[each]
    : `entry under “${literal(each.section)}” from ${code(each.stage)}`;
