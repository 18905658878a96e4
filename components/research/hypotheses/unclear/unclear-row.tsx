import { Sparkles } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { OutcomeBadge } from "@/components/research/space/outcome";
import { Badge, TONES } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Kbd } from "@/components/ui/kbd";
import { keepInView } from "@/components/ui/keep-in-view";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { Answer, UnclearItem } from "@/lib/research/hypotheses/unclear/contracts";
import { GuessBadge } from "../guess";
import { RecordId } from "../record-id";
import { LineLink } from "../record-item";
import { iterationName } from "../record-kinds";
import { StatusBadge } from "../status";
import { ANSWER_LOOKS, CHOICES } from "./answers";
import type { ModelProposal } from "./proposals";

interface Props {
  item: UnclearItem;
  proposal: ModelProposal | undefined;
  isCurrent: boolean;
  onChoose: () => void;
  /** Absent for someone who may not edit. */
  onAnswer?: (answer: Answer, proposedBy?: string) => void;
}

export function UnclearRow({ item, proposal, isCurrent, onChoose, onAnswer }: Props) {
  const { task, kind, id, iteration, subject, wording, evidence, heading } = item;
  const answer = isCurrent ? onAnswer : undefined;
  const proposed = proposal?.answer;
  return (
    <li
      ref={isCurrent ? keepInView : undefined}
      aria-current={isCurrent || undefined}
      className={cn(
        "relative flex scroll-my-16 flex-col gap-1.5 border-l-2 px-3 py-2.5 wrap-anywhere",
        isCurrent ? "border-l-brand bg-subtle" : "border-l-transparent hover:bg-subtle",
      )}
    >
      <div className="flex flex-wrap items-center gap-x-2.5 text-xs text-muted">
        <button
          type="button"
          aria-label={`${id} of ${task.key}, ${iterationName(iteration)}`}
          className={cn("flex items-center gap-2.5", !isCurrent && "after:absolute after:inset-0")}
          onClick={onChoose}
        >
          <RecordId>{id}</RecordId>
          <span title={task.title}>
            {task.key} · {iterationName(iteration)}
          </span>
        </button>
        <Guess item={item} />
        <span className="grow" />
        <LineLink {...item} />
      </div>
      {subject && <p className={cn("font-medium", !isCurrent && "line-clamp-1")}>{subject}</p>}
      <p className={cn(!isCurrent && "line-clamp-2")}>
        <span className="text-muted">
          {wording
            ? `${heading ? `Under “${heading}”, the` : "The"} author wrote: `
            : "The list of survivors leaves it out, and nothing says that it fell."}
        </span>
        {wording && <q>{wording}</q>}
      </p>
      {isCurrent && evidence && !wording.includes(evidence) && (
        <p className="text-muted">Evidence: {evidence}</p>
      )}
      {proposal && (
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          <Badge tone="violet" icon={Sparkles}>
            {proposed ? `The model proposes: ${ANSWER_LOOKS[proposed].label}` : "The model cannot tell"}
          </Badge>
          <span>{[proposal.reason, proposal.model].filter(Boolean).join(" · ")}</span>
          {answer && proposed && (
            <AnswerButton
              keys="a"
              label="Accept the model’s proposal"
              onAnswer={() => answer(proposed, proposal.model)}
            >
              Accept
            </AnswerButton>
          )}
        </div>
      )}
      {answer && (
        <div
          role="group"
          aria-label={`Settle ${id} as`}
          className="mt-1 grid grid-cols-2 gap-1.5 sm:flex sm:flex-wrap"
        >
          {CHOICES[kind].map((choice, index) => {
            const { label, icon: Icon, tone } = ANSWER_LOOKS[choice];
            return (
              <AnswerButton
                key={choice}
                keys={`${(index + 1) % 10}`}
                label={`Settle as ${choice}`}
                onAnswer={() => answer(choice)}
              >
                <Icon className={cn("stroke-2", TONES[tone].text)} />
                {label}
              </AnswerButton>
            );
          })}
        </div>
      )}
    </li>
  );
}

function Guess({ item: { kind, guess } }: { item: UnclearItem }) {
  if (guess) return <GuessBadge icon={ANSWER_LOOKS[guess].icon}>{ANSWER_LOOKS[guess].label}</GuessBadge>;
  return kind === "verdict" ? (
    <StatusBadge of={{ status: "unknown", sure: false }} />
  ) : (
    <OutcomeBadge outcome="open" sure={false} />
  );
}

interface AnswerButtonProps {
  keys: string;
  label: string;
  onAnswer: () => void;
  children: ReactNode;
}

/** The next item takes this one's place at once, so a held key or a double click must not answer that too. */
function AnswerButton({ keys, label, onAnswer, children }: AnswerButtonProps) {
  useShortcut(keys, label, onAnswer, { repeats: false });
  return (
    <Button
      size="sm"
      aria-keyshortcuts={keys}
      className="max-sm:h-10"
      onClick={({ detail }: MouseEvent) => detail < 2 && onAnswer()}
    >
      {children}
      <span aria-hidden className="flex max-sm:hidden">
        <Kbd keys={keys} />
      </span>
    </Button>
  );
}
