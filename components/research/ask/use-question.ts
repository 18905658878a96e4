import { useDraft } from "@/components/core/drafts/use-draft";
import { randomId } from "@/components/ui/random-id";
import type { FramingLists } from "@/lib/runs/framing/contracts";

export type ListName = keyof FramingLists;

/** It has an `id` once it has been read, or else a `problem` once that has failed. */
export interface QuestionFile {
  key: string;
  name: string;
  id?: string;
  gaps?: string[];
  problem?: string;
}

export interface Question {
  /** Sent with it, so that it never becomes two tasks. */
  id: string;
  text: string;
  files: QuestionFile[];
  model?: string;
  showsFraming?: boolean;
  /** The model's words are kept apart from the person's, so that a new draft never replaces what was typed. */
  drafted?: { model: string; lists: FramingLists };
  typed: Partial<Record<ListName | "goal" | "value", string>>;
  /** Why the last try gave no draft. */
  problem?: string;
  spent?: { tokens: number; cost: number | null };
}

const BLANK: Question = { id: "", text: "", files: [], typed: {} };

const isBlank = ({ text, files, showsFraming, model }: Question) =>
  !text && !files.length && !showsFraming && !model;

type Change = Partial<Question> | ((latest: Question) => Partial<Question>);

/** The question that this tab is asking in a project, kept as a draft until it becomes a task. */
export function useQuestion(project: string) {
  const [question = BLANK, setDraft] = useDraft<Question>(`ask:${project}`, "A question");
  function apply(latest: Question, change: Change) {
    const next = { ...latest, ...(typeof change === "function" ? change(latest) : change) };
    return isBlank(next) ? undefined : next;
  }
  return {
    question,
    change: (change: Change) => setDraft((latest = { ...BLANK, id: randomId() }) => apply(latest, change)),
    /** For a reply that arrives later. It does not bring back a question that has been discarded since. */
    changeIfKept: (change: Change) => setDraft((latest) => latest && apply(latest, change)),
    discard: () => setDraft(undefined),
  };
}

export type Asking = ReturnType<typeof useQuestion>;

export const textOf = ({ typed, drafted }: Question, list: ListName) =>
  typed[list] ?? drafted?.lists[list].join("\n") ?? "";

export const fileIdsOf = ({ files }: Question) => files.flatMap(({ id }) => id ?? []);
