import { db } from "@/lib/core/db/client";
import { composeStage } from "@/lib/swarms/compose/compose-stage";
import { estimateTokens, tokensOf } from "@/lib/swarms/compose/measure";
import type { ContextItem } from "@/lib/swarms/compose/types";
import { resolveStages, type ResolvedStage } from "@/lib/swarms/stages";
import type { ContextEntry } from "../events";
import type { Stage } from "../run-row";
import type { Message } from "../schemas";
import { fromJson } from "../snapshot";
import { lateNotes } from "./gate-notes";
import type { LockedRun } from "./locked-run";

/** All that an attempt is sent. */
export interface Prompt {
  system: string;
  messages: Message[];
  context: (ContextEntry & { text: string })[];
}

interface Answered {
  prompt: Prompt;
  output: string;
}

/** The stage as the run's swarm defines it. */
export async function definitionOf(run: LockedRun, stage: Stage): Promise<ResolvedStage> {
  const definition = resolveStages((await run.snapshot()).swarm).find(({ id }) => id === stage.id);
  if (!definition) throw new Error(`The swarm of run ${run.row.id} has no stage ${stage.id}.`);
  return definition;
}

export async function firstPrompt(run: LockedRun, stage: Stage): Promise<Prompt> {
  const { swarm, material, carried } = await run.snapshot();
  const passed = await passedFiles(run);
  const history = await conversationBefore(run, stage);
  const definition = await definitionOf(run, stage);
  const { system, messages, items } = composeStage({
    swarm,
    material,
    stage: definition,
    notes: await lateNotes(
      run,
      definition.inputs.flatMap((input) => passed.find(({ id }) => id === input) ?? []),
    ),
    settings: run.options.settings,
    placement: run.options.placement,
    outputs: Object.fromEntries([
      ...carried.map(({ stage, text }) => [stage, text] as const),
      ...passed.map(({ id, file }) => [id, file ?? ""] as const),
    ]),
    history,
  });
  return { system, messages, context: items.map((item) => entryOf(item, history)) };
}

async function passedFiles({ row }: LockedRun) {
  if (!row.stages.some(({ status }) => status === "done")) return [];
  return db().runStage.findMany({
    where: { runId: row.id, file: { not: null } },
    select: { id: true, file: true },
  });
}

/** The same conversation, one exchange further: a revision, a repair or another loop. */
export function followUp({ prompt, output }: Answered, label: string, text: string): Prompt {
  return {
    system: prompt.system,
    messages: [...conversationOf({ prompt, output }), { role: "user", content: text }],
    context: [
      ...prompt.context,
      entryOf({
        kind: "conversation",
        source: "Its reply before this one",
        status: "included",
        text: output,
        size: output.length,
      }),
      entryOf({ kind: "note", source: label, status: "included", text, size: text.length }),
    ],
  };
}

/** Marks the files that an editor says it has read, and adds those that the board would not have sent. */
export function withReported(prompt: Prompt, paths: string[]): Prompt {
  const others = paths
    .filter((path) => !prompt.context.some(({ label }) => label === path))
    .map((path) => ({
      kind: "file",
      label: path,
      path: null,
      note: null,
      characters: 0,
      tokens: 0,
      text: "",
    }));
  const context = [
    ...prompt.context.map((entry) =>
      paths.includes(entry.label) ? { ...entry, state: "reported" as const } : entry,
    ),
    ...others.map((entry) => ({ ...entry, state: "reported" as const })),
  ];
  return { ...prompt, context };
}

const conversationOf = ({ prompt, output }: Answered): Message[] => [
  ...prompt.messages,
  { role: "assistant", content: output },
];

/** The shared conversation, as the coordinator's stage before this one left it. */
async function conversationBefore({ row }: LockedRun, stage: Stage): Promise<Message[]> {
  const before = row.stages.findLast(
    ({ agent, position }) => agent === "coordinator" && position < stage.position,
  );
  if (stage.agent !== "coordinator" || !before) return [];
  const { prompt, output } = await db().attempt.findUniqueOrThrow({
    where: { runId_stageId_number: { runId: row.id, stageId: before.id, number: before.attempt } },
    select: { prompt: true, output: true },
  });
  return conversationOf({ prompt: fromJson<Prompt>(prompt), output });
}

const NOT_FILES: ContextItem["kind"][] = ["note", "conversation"];

function entryOf({ kind, source, status, text, size, reason }: ContextItem, history: Message[] = []) {
  const isHistory = kind === "conversation" && status === "included" && !text;
  return {
    kind,
    label: source,
    path: NOT_FILES.includes(kind) || !/^(?!built-in ).*[./]/.test(source) ? null : source,
    state: status === "included" ? ("sent" as const) : status,
    note: reason ?? null,
    characters: size,
    tokens: isHistory ? tokensOf({ system: "", messages: history }) : estimateTokens(text),
    text,
  };
}
