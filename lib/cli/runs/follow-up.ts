import { allPages } from "@/lib/core/api/contract";
import { askFollowUp, listFollowUps, type ListedFollowUp } from "@/lib/runs/follow-ups/contracts";
import { bullets, inWords, paragraphs, quoted } from "@/lib/tfw/markdown/write";
import { print, printJson, tell } from "../output";
import { remote } from "../remote";
import { watchRun } from "./watch";

interface Options {
  project: string;
  model?: string;
  maxTokens?: number;
  json?: boolean;
}

/** The reply streams to standard error, since a repair may replace it. Standard output gets the one that stands. */
export async function followUpCommand(task: string, question: string | undefined, options: Options) {
  const { project, model, maxTokens: tokens, json } = options;
  const client = remote();
  const run = question
    ? await client.call(askFollowUp, { project, task, question, model, budget: { tokens } })
    : undefined;
  if (run) await watchRun(run.id, process.stderr);
  const all = await allPages((cursor) => client.call(listFollowUps, { project, task, cursor }));
  const shown = all.filter((followUp) => !run || followUp.run === run.id).reverse();
  if (json) return printJson(shown);
  if (!shown.length) return tell(`Nobody has asked a follow-up question on ${task}.`);
  print(shown.map(describe).join("\n\n"));
}

const describe = ({ askedBy, askedAt, question, status, answeredBy, problems, reply }: ListedFollowUp) =>
  paragraphs(
    `── ${askedBy}, ${askedAt.slice(0, 10)}; ${reply === null ? status : `answered by ${inWords(answeredBy)}`}`,
    quoted(question),
    problems.length > 0 && `Check this reply:\n${bullets(problems)}`,
    reply,
  );
