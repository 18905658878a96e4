import { stringify } from "yaml";
import { scalarOf } from "./evidence/source-file";
import { SWARMS_FOLDER } from "./locate";
import { FRONT_MATTER } from "./markdown/lines";
import { paragraphs, quoted } from "./markdown/write";
import { childOf, countOf, entriesOf, readYaml } from "./yaml";

/** In a task's folder. Files among those of swarms are never read as verdicts or as the task's answer. */
export const FOLLOW_UPS_FOLDER = `${SWARMS_FOLDER}/follow-ups`;

/** A question about a task, and its reply. */
export interface FollowUp {
  question: string;
  askedBy: string;
  askedAt: string;
  /** The iteration that its ids are looked up in first. */
  iteration: number | null;
  answeredBy: string[];
  /** What the checks found wrong with the reply when it came in. */
  problems: string[];
  reply: string;
}

export function writeFollowUp(taskKey: string, followUp: FollowUp): string {
  const { question, askedBy, askedAt, iteration, answeredBy, problems, reply } = followUp;
  const fields = {
    asked_by: askedBy,
    asked_at: askedAt,
    iteration: iteration ?? undefined,
    answered_by: answeredBy,
    problems: problems.length ? problems : undefined,
  };
  // Without quotation marks, the forgiving reader would take "ollama:qwen3" for a key and its value.
  const yaml = stringify(fields, {
    lineWidth: 0,
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    doubleQuotedAsJSON: true,
  });
  const head = `---\n${yaml}---`;
  // Each line of the question is quoted, so none can pass for the reply's heading.
  return `${paragraphs(head, `# Follow-up — ${taskKey}`, quoted(question), "## Reply", reply.trim())}\n`;
}

/** Null for a file that is no follow-up. */
export function readFollowUp(file: string): FollowUp | null {
  const text = file.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const [head = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const heading = "\n## Reply\n";
  const at = text.indexOf(heading, head.length);
  const { root } = readYaml(yaml);
  const askedAt = new Date(scalarOf(childOf(root, "asked_at"))).toJSON();
  if (at < 0 || !askedAt) return null;
  const list = (name: string) => entriesOf(childOf(root, name)).map(([, value]) => scalarOf(value));
  const lines = text.slice(head.length, at).split("\n");
  return {
    question: lines.flatMap((line) => (line.startsWith(">") ? line.replace(/^> ?/, "") : [])).join("\n"),
    askedBy: scalarOf(childOf(root, "asked_by")),
    askedAt,
    iteration: countOf(childOf(root, "iteration")),
    answeredBy: list("answered_by"),
    problems: list("problems"),
    reply: text.slice(at + heading.length).trim(),
  };
}
