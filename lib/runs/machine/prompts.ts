import { query } from "@/lib/core/db/sql";
import { sourceNews } from "@/lib/swarms/compose/evidence/source-news";
import { estimateTokens, tokensOf } from "@/lib/swarms/compose/measure";
import type { ContextItem } from "@/lib/swarms/compose/types";
import { withOtherSources } from "@/lib/swarms/load-evidence";
import { definitionId } from "@/lib/swarms/instance-id";
import { resolveStages, type ResolvedStage } from "@/lib/swarms/stages";
import type { ContextEntry, Flag } from "../events";
import { latestInstances } from "../instances";
import { withLatestAttempts, type Stage } from "../run-row";
import { runnerOf } from "../runners";
import type { Message } from "../schemas";
import { sourcesOfRun } from "../sources/sources-of-run";
import { referrer, resolveTexts, type Original, type StoredText } from "../stored-text";
import { earlierWork, speakerBefore } from "./earlier-work";
import { lateNotes, type Passed } from "./gate-notes";
import type { RunState } from "./locked-run";
import { composeOffloaded } from "@/lib/swarms/thread";

/** The label of the context entry that starts each further turn. */
const OWN_REPLY = "Its reply before this one";

/** All that an attempt is sent. */
export interface Prompt<Text = string> {
  system: string;
  messages: { role: Message["role"]; content: Text }[];
  context: (ContextEntry & { text: Text })[];
}

/** A prompt as its attempt keeps it: the composer's words as they were sent, and references to the documents. */
export type StoredPrompt = Prompt<StoredText>;

/** A prompt in both forms: to send, and to store. */
export interface Composed {
  prompt: Prompt;
  stored: StoredPrompt;
}

/** The model's context window. It is needed last, so it may still be on its way. */
type WindowSize = number | null | Promise<number | null>;

interface Answered {
  id: string;
  prompt: StoredPrompt | null;
  output: string;
}

/** The prompt of an attempt that has started. */
export function sentTo({ prompt }: Pick<Answered, "prompt">): StoredPrompt {
  if (!prompt) throw new Error("The attempt has not started, so it has no prompt.");
  return prompt;
}

/** The stage as the run's swarm defines it. */
export async function definitionOf(run: RunState, stage: Stage): Promise<ResolvedStage> {
  const definition = resolveStages((await run.snapshot()).swarm).find(
    ({ id }) => id === definitionId(stage.id),
  );
  if (!definition) throw new Error(`The swarm of run ${run.row.id} has no stage ${stage.id}.`);
  return definition;
}

/** The attempt's prompt. A first attempt has none until it starts, so it is composed here. */
export async function promptOf(
  run: RunState,
  stage: Stage,
  stored: StoredPrompt | null,
  contextWindow?: WindowSize,
): Promise<Composed> {
  if (!stored) return firstPrompt(run, stage, contextWindow);
  const { value } = await resolveTexts<Prompt>(stored, await textsInHand(run));
  return { prompt: value, stored };
}

/**
 * It needs no lock, since a stage's inputs have passed their gates. The last of them may not be saved yet, so ask `run`
 * for a stage's attempt and file before the database.
 */
export async function firstPrompt(
  run: RunState,
  stage: Stage,
  contextWindow?: WindowSize,
): Promise<Composed> {
  const { request, originals } = await requestOf(run, stage, contextWindow);
  const { system, messages, items } = await composeOffloaded(request);
  const prompt: Prompt = { system, messages, context: items.map((item) => entryOf(item, request.history)) };
  return { prompt, stored: withReferences(prompt, originals) };
}

/**
 * An attempt's conversation for the stage's new model. What a prompt says of searches and tools, and how much of the
 * sources it holds, depends on the model, so it is composed again. The further turns stay.
 */
export async function recomposed(
  run: RunState,
  stage: Stage,
  before: StoredPrompt | null,
  contextWindow?: number | null,
): Promise<StoredPrompt> {
  const { stored } = await firstPrompt(run, stage, contextWindow);
  const replies = before?.context.flatMap(({ label }, index) => (label === OWN_REPLY ? index : [])) ?? [];
  if (!before || !replies.length) return stored;
  return {
    system: stored.system,
    messages: [...stored.messages, ...before.messages.slice(-2 * replies.length)],
    context: [...stored.context, ...before.context.slice(replies[0])],
  };
}

/** What a revision must be told of the sources, which people may have added to or disputed while the gate waited. */
export async function sourcesSince(run: RunState, stage: Stage, attempt: Answered) {
  if (!run.row.has.sources && !run.row.has.pages) return undefined;
  const { prompt } = await promptOf(run, stage, sentTo(attempt));
  return sourceNews((await requestOf(run, stage)).request, prompt.messages);
}

/** What the composer needs for a stage, and the stored texts that its prompt can refer to. */
async function requestOf(run: RunState, stage: Stage, contextWindow?: WindowSize) {
  const { swarm, material } = await run.snapshot();
  const passed = await passedFiles(run);
  const { value: history, originals } = await conversationBefore(run, stage);
  const definition = await definitionOf(run, stage);
  const latest = latestInstances(run.row.stages);
  const inputs = definition.inputs.flatMap(
    (input) => passed.find(({ id }) => id === latest.get(input)?.id) ?? [],
  );
  const request = await withOtherSources(run.row.projectId, {
    ...(await earlierWork(run, stage, passed)),
    swarm,
    material,
    stage: definition,
    notes: await lateNotes(run, inputs),
    unopened: inputs.flatMap(({ flags }) =>
      flags.flatMap(({ kind, message }) => (kind === "address" ? message : [])),
    ),
    settings: run.options.settings,
    placement: run.options.placement,
    searches: run.options.searches?.[stage.model],
    history,
    sources: await sourcesOfRun(run.row),
    lacksBoardTools: !runnerOf(stage.model).hasBoardTools,
    contextWindow: await contextWindow,
  });
  const outputs = passed.map(({ attemptId, output }) => outputOf({ id: attemptId, output }));
  return { request, originals: [...originals, ...outputs] };
}

interface PassedFile extends Passed {
  attemptId: string;
  output: string;
  flags: Flag[];
}

async function passedFiles(run: RunState): Promise<PassedFile[]> {
  const unsaved: PassedFile[] = [];
  const others: Stage[] = [];
  for (const stage of run.row.stages.filter(({ item, attempt }) => attempt && !item)) {
    const file = run.unsavedFile(stage);
    if (file === undefined) others.push(stage);
    else {
      const { id, output, flags } = await run.latestAttempt(stage);
      unsaved.push({ id: stage.id, file, attemptId: id, output, flags });
    }
  }
  if (!others.some(({ status, waitingFor }) => status === "done" || waitingFor === "file")) return unsaved;
  const stored = await query<Omit<PassedFile, "output"> & { output: string | null }>`
    SELECT stage.id, file, flags, attempt.id AS "attemptId", nullif(output, file) AS output
    FROM ${withLatestAttempts(others)} WHERE file IS NOT NULL AND attempt.status = 'done'`;
  return [...stored.map((stage) => ({ ...stage, output: stage.output ?? stage.file })), ...unsaved];
}

const outputOf = ({ id, output }: Omit<Answered, "prompt">): Original => ({
  reference: { output: id },
  text: output,
});

/** The texts that need not be read, and among them the outputs that cannot be, because they are not saved yet. */
async function textsInHand(run: RunState): Promise<Original[]> {
  const { originals = [] } = await run.snapshot();
  return [...originals, ...run.attempts.filter(({ endedAt }) => endedAt).map(outputOf)];
}

function withReferences({ system, messages, context }: Prompt, originals: Original[]): StoredPrompt {
  const refer = referrer(originals);
  return {
    system,
    messages: messages.map(({ role, content }) => ({ role, content: refer(content) })),
    context: context.map((entry) => ({ ...entry, text: refer(entry.text) })),
  };
}

/** The same conversation, one exchange further: a revision, a repair or another loop. */
export function furtherTurn(attempt: Answered, label: string, text: string): StoredPrompt {
  const { system, messages, context } = sentTo(attempt);
  const { output } = attempt;
  const reply = referrer([outputOf(attempt)])(output);
  return {
    system,
    messages: [...messages, { role: "assistant", content: reply }, { role: "user", content: text }],
    context: [
      ...context,
      {
        ...entryOf({
          kind: "conversation",
          source: OWN_REPLY,
          status: "included",
          text: output,
          size: output.length,
        }),
        text: reply,
      },
      entryOf({ kind: "note", source: label, status: "included", text, size: text.length }),
    ],
  };
}

/** Marks the files that an editor says it has read, and adds those that the board would not have sent. */
export function withReported(attempt: Pick<Answered, "prompt">, paths: string[]): StoredPrompt {
  const prompt = sentTo(attempt);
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

/** The shared conversation, as the coordinator's stage before this one left it, and the originals that it holds. */
async function conversationBefore(run: RunState, stage: Stage) {
  const originals = await textsInHand(run);
  const before = speakerBefore(run, stage);
  if (!before) return { value: [], originals };
  const attempt = await run.latestAttempt(before);
  const reply = { role: "assistant", content: attempt.output };
  return resolveTexts<Message[]>([...sentTo(attempt).messages, reply], originals);
}

const NOT_FILES: ContextItem["kind"][] = ["note", "conversation", "evidence", "document"];

function entryOf({ kind, source, path, status, text, size, reason }: ContextItem, history: Message[] = []) {
  const isHistory = kind === "conversation" && status === "included" && !text;
  return {
    kind,
    label: source,
    path: path ?? (NOT_FILES.includes(kind) || !/^(?!built-in ).*[./]/.test(source) ? null : source),
    state: status === "included" ? ("sent" as const) : status,
    note: reason ?? null,
    characters: size,
    tokens: isHistory ? tokensOf({ system: "", messages: history }) : estimateTokens(text),
    text,
  };
}
