import type { Memory } from "@/lib/research/memory/recall";
import type { Subject } from "@/lib/sources/search/kinds";
import type { SourceDetails } from "@/lib/tfw/evidence/source-file";
import type { Swarm } from "../schema";
import type { RunSettings } from "../settings";
import type { ResolvedStage } from "../stages";

export interface TextFile {
  path: string;
  text: string;
}

export interface Source {
  /** Such as S3. */
  id: string;
  /** Names this very text, so that its index can be kept. */
  key: string;
  details: SourceDetails;
  /** The whole document, front matter included. */
  text: string;
}

export interface EarlierFinding {
  id: string;
  iteration: number;
  /** Those whose verdicts name it. */
  hypotheses: string[];
  text: string;
}

/** A part of the task that a follow-up question's agent gets. */
export interface QuestionDocument {
  label: string;
  /** The file that it comes from. */
  path?: string;
  text: string;
}

/** What a run works on. Plain JSON, so that a run can keep it. */
export interface TaskMaterial {
  task: { key: string; title: string } | null;
  /** The day on which the run started, in UTC. Runs from before prompts had it have none. */
  today?: string;
  /** The folder that receives the stage files, from the project's root. */
  folder?: string;
  iteration?: { number: number; focus?: string; min?: number; max?: number };
  /** What a run that is no iteration was asked to look into. */
  focus?: string;
  /** The hypotheses in focus. A status that is a guess ends with a question mark. */
  hypotheses: { id: string; statement: string; status: string }[];
  /** The swarm's context files that exist. */
  files: TextFile[];
  hl: TextFile | null;
  /** The RES files of earlier iterations, or the REVIEW of the round before. */
  earlierResults: TextFile[];
  /** The findings that earlier verdicts name, the most relevant first. */
  earlierFindings?: EarlierFinding[];
  /** The project's related decisions and accepted facts, the closest first. */
  memory?: Memory[];
  /** For a follow-up question, which is the `focus`. Its documents take the place of all others. */
  followUp?: { askedAt: string; iteration: number | null; documents: QuestionDocument[] };
  /** For a swarm with `each: sources`: those that the task had at the start. */
  sourcesAtStart?: { id: string; title: string }[];
  /** What a review looks at. */
  review?: {
    phase?: string;
    spec: TextFile | null;
    result: TextFile | null;
    /** For a whole task: the TS and RF of each of its phases. Also any TS or RF besides the first. */
    parts?: TextFile[];
    /** From 1. Each round has files of its own. */
    round?: number;
    /** The round's REVIEW file, where an earlier one gives it its name. */
    reportPath?: string;
  };
  /** The project's own templates for this swarm's files. */
  templates: TextFile[];
}

export interface Message {
  role: "user" | "assistant";
  content: string;
}

/** Something that a person said at a gate. With a `quote`, it is about that passage or question. */
export interface GateNote {
  author: string;
  text: string;
  quote?: string;
  /** The instance that it was said of, where that is not the one that it is shown with. */
  about?: string;
}

export type MindsetPlacement = "system" | "message";

export interface StageRequest {
  swarm: Swarm;
  stage: ResolvedStage;
  settings: RunSettings;
  material: TaskMaterial;
  /** The files of the stages that have passed their gates, by stage id. */
  outputs: Record<string, string>;
  /** The stages that were skipped, each with the reason. */
  skipped?: Record<string, string>;
  /** For a stage with `each`: what this agent works on. */
  item?: string;
  /** From a loop's second round on. `draft` is this agent's last file, and `objection` that of the stage `judge`. */
  round?: { number: number; judge: string; draft?: string; objection?: string };
  /** The shared conversation so far. A fresh agent gets none of it. */
  history?: Message[];
  /** By default the system prompt for a fresh agent, and the message in a shared conversation. */
  placement?: MindsetPlacement;
  /** What the agent can search. Not known for a preview, or for a stage that runs by hand or in an editor. */
  searches?: Subject[];
  /** What people asked of this stage before it started. */
  notes?: GateNote[];
  /** The task's and the run's sources as they are now. Only passages of them are sent. */
  sources?: Source[];
  /** The sources of other tasks that the material cites. */
  otherSources?: Source[];
  /** What the checks said of web addresses in the inputs that no tool opened. */
  unopened?: string[];
  /** True where the board's tools cannot reach the agent: by hand, in an editor, or in a coding agent's CLI. */
  lacksBoardTools?: boolean;
  /** The model's, in tokens, where it is known. */
  contextWindow?: number | null;
}

export const CONTEXT_KINDS = [
  "file",
  "hl",
  "res",
  "spec",
  "result",
  "input",
  "document",
  "memory",
  "evidence",
  "note",
  "template",
  "conversation",
] as const;

/** `earlier`: the same text is already in the shared conversation, so it is not sent twice. */
export const CONTEXT_STATUSES = ["included", "earlier", "missing", "withheld"] as const;

export interface ContextItem {
  kind: (typeof CONTEXT_KINDS)[number];
  /** A file's path, or a few words. */
  source: string;
  /** The file that it comes from, where `source` is words. */
  path?: string;
  status: (typeof CONTEXT_STATUSES)[number];
  /** Empty unless it is a document or a note that the agent gets. */
  text: string;
  /** In characters. */
  size: number;
  /** Why it is not included, or not whole. */
  reason?: string;
}

export interface ComposedStage {
  system: string;
  /** The user message that starts the stage. */
  message: string;
  /** All that the model is sent after the system prompt: the shared history, if any, then `message`. */
  messages: Message[];
  items: ContextItem[];
  placement: MindsetPlacement;
}
