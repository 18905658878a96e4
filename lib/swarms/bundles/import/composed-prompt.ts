import { composeSystemPrompt } from "@/lib/swarms/compose/system-prompt";
import { stageSchema, SWARM_KINDS, swarmSchema, type Stage, type SwarmKind } from "@/lib/swarms/schema";
import { resolveStages } from "@/lib/swarms/stages";
import { oneLine } from "@/lib/core/text";
import { meansTheSame } from "../meaning";

export interface ComposedPrompt {
  kind: SwarmKind;
  /** A prompt says that its stage has items, but not which, so `each` is at most "items". */
  fields: Omit<Stage, "agent" | "gate">;
  /** The sections under which it lists items for other stages. */
  listed: string[];
  /** The files of the stage's inputs. */
  reads: string[];
}

/** A formatter may have wrapped a line at any space. */
const phrase = (words: string) => new RegExp(words.replaceAll(" ", "\\s+"));

/** A prompt that our composer wrote, as the fields that it was made from. Undefined if these would lose any of it. */
export function readComposedPrompt(prompt: string): ComposedPrompt | undefined {
  const [, mindset = "", context = "", stage = ""] = prompt.split(/^## (?:Mindset: |Context$|Stage: )/m);
  const [name, directive] = firstLineAndRest(mindset);
  const [text, test] = directive.split(phrase("\\n\\nBefore you finish, ask yourself: "));
  const [title, work] = firstLineAndRest(stage);
  const [instructions, hasItem, writes, form = ""] = work.split(
    phrase(
      "\\n\\n(?:Reply with the full text|(You are given one item). Reply with its part) of (\\S+) in Markdown",
    ),
  );
  const listed = [...oneLine(form).matchAll(/Under the heading (.{1,120}?), give one list/g)].map(
    ([, section = ""]) => section,
  );

  const filesAfter = (lead: RegExp) =>
    itemsOf(context)
      .filter((item) => lead.test(item))
      .flatMap((item) => item.replace(lead, "").split(/, | and /));
  const reads = filesAfter(/^the stage files? /);
  const isCheck = (item: string) => item.startsWith("[ ] ");
  const lists = {
    context: filesAfter(/^the project's /),
    sections: itemsOf(form).filter((item) => !isCheck(item)),
    checklist: itemsOf(form).flatMap((item) => (isCheck(item) ? item.slice("[ ] ".length) : [])),
    outcomes: oneLine(form).split(" OUTCOME: ").slice(1),
  };
  const fields = {
    id: title.toLowerCase().replaceAll(" ", "-"),
    mindset: { name, text: text ?? "", test: test && oneLine(test) },
    instructions: instructions ?? "",
    writes,
    ...(hasItem && { each: "items" as const }),
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length)),
  };
  const kind = SWARM_KINDS.find((tried) => gives(prompt, { kind: tried, fields, reads, listed }));
  return kind && { kind, fields, reads, listed };
}

function firstLineAndRest(text: string): [string, string] {
  const [first = "", ...rest] = text.split("\n");
  return [first.trim(), rest.join("\n").trim()];
}

const itemsOf = (text: string) => text.match(/(?<=^[-*+] ).+(\n[ \t]+.+)*/gm)?.map(oneLine) ?? [];

function gives(prompt: string, { kind, fields, reads, listed }: ComposedPrompt): boolean {
  if (!stageSchema.safeParse(fields).success) return false;
  const inputs = reads.map((writes, index) => ({ ...fields, id: `input-${index}`, writes }));
  const takers = listed.map((section, index) => ({
    ...fields,
    id: `taker-${index}`,
    each: { stage: fields.id, section },
  }));
  const stages = [...inputs, fields, ...takers];
  const swarm = swarmSchema.safeParse({ version: 1, name: "any", kind, stages }).data;
  const stage = swarm && resolveStages(swarm)[inputs.length];
  return Boolean(stage && meansTheSame("prompt.md", prompt, composeSystemPrompt(swarm, stage).text));
}
