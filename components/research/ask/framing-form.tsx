import { Check, Sparkles } from "lucide-react";
import { useRouter } from "next/navigation";
import { useAction, useOperation } from "@/components/core/hooks";
import { statementsIn } from "@/components/projects/tasks/statements";
import { useProject } from "@/components/projects/use-project";
import { Button, LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatCost } from "@/components/ui/format";
import { InputField, TextareaField } from "@/components/ui/input-field";
import { Section } from "@/components/ui/page";
import { randomId } from "@/components/ui/random-id";
import { useShortcut } from "@/components/ui/use-shortcut";
import { isAppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { capitalised, formatNumber, plural } from "@/lib/core/text";
import { getTaskLayout } from "@/lib/projects/tasks/contracts";
import { acceptFraming, FRAMING_LIMITS } from "@/lib/runs/framing/contracts";
import { fileIdsOf, textOf, type Asking, type ListName, type Question } from "./use-question";
import type { QuestionFiles } from "./use-question-files";

const HINTS: Record<ListName, string> = {
  options: "What could be chosen, such as changing nothing.",
  criteria: "What the options are judged by.",
  constraints: "What any choice must keep to.",
  hypotheses: "Claims that evidence could refute. The research tests each.",
};
const LISTS = Object.keys(HINTS) as ListName[];

const STATUS_FIELDS = [
  ["goal", "Why this task exists"],
  ["value", "What the project gains"],
] as const;

/** A list that nobody has edited is the model's, exactly as it was drafted. */
const itemsOf = ({ typed, drafted }: Question, list: ListName) =>
  typed[list] === undefined ? (drafted?.lists[list] ?? []) : statementsIn(typed[list]);

function faultOf(items: string[]) {
  if (items.length > FRAMING_LIMITS.items) return `Keep it to ${FRAMING_LIMITS.items} lines.`;
  if (items.some(({ length }) => length > FRAMING_LIMITS.item))
    return `Keep each line to ${formatNumber(FRAMING_LIMITS.item)} characters.`;
}

interface FramingFormProps {
  asking: Asking;
  files: QuestionFiles;
  model: string;
  /** Whether there is a question, and nothing is being read or drafted. */
  isReady: boolean;
}

export function FramingForm({ asking, files, model, isReady }: FramingFormProps) {
  const { question, change, discard } = asking;
  const { typed, drafted, problem, spent } = question;
  const project = useProject().slug;
  const router = useRouter();
  const isStrict = useOperation(getTaskLayout, { project }).data?.strict;
  const accept = useAction(acceptFraming, {
    mutationKey: [acceptFraming.name],
    onError: files.noteGone,
    onSuccess({ key }) {
      discard();
      router.push(routes.ask(project, { task: key, model }));
    },
  });
  const send = (id = question.id) =>
    accept.mutate({
      ...Object.fromEntries(LISTS.map((list) => [list, itemsOf(question, list)])),
      project,
      id,
      question: question.text,
      files: fileIdsOf(question),
      draftedBy: drafted?.model,
      goal: typed.goal?.trim() || undefined,
      value: typed.value?.trim() || undefined,
    });
  const canAccept = isReady && !LISTS.some((list) => faultOf(itemsOf(question, list)));
  useShortcut("mod+enter", "Accept the framing", () => send(), { enabled: canAccept });

  const type = (field: keyof typeof typed) => (text: string) =>
    change((latest) => ({ typed: { ...latest.typed, [field]: text } }));
  const earlierTask = isAppError(accept.error, "conflict") && (accept.error.details as { key?: string })?.key;
  function acceptAsAnother() {
    const id = randomId();
    change({ id });
    send(id);
  }
  function startOver() {
    question.files.forEach(files.remove);
    discard();
  }

  return (
    <Section
      title="Framing"
      description="What the research will weigh and test. Write one to a line; any list may stay empty."
      className="gap-4 border-t pt-4"
    >
      <div role="status" className="flex flex-col gap-2 empty:hidden">
        {problem && <Callout tone="warning">{problem}</Callout>}
        {drafted && (
          <Callout tone="info" icon={Sparkles}>
            Drafted by the model {drafted.model}. Nobody has checked it, and nothing is saved until you accept
            it.
          </Callout>
        )}
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        {LISTS.map((list) => (
          <TextareaField
            key={list}
            label={capitalised(list)}
            aside={drafted && (typed[list] === undefined ? "The model’s draft" : "Edited by you")}
            hint={HINTS[list]}
            error={faultOf(itemsOf(question, list))}
            value={textOf(question, list)}
            onChange={type(list)}
          />
        ))}
        {isStrict &&
          STATUS_FIELDS.map(([field, placeholder]) => (
            <InputField
              key={field}
              label={capitalised(field)}
              maxLength={500}
              placeholder={placeholder}
              value={typed[field] ?? ""}
              onChange={type(field)}
            />
          ))}
      </div>
      {accept.error && (
        <Callout
          tone="danger"
          action={
            earlierTask && (
              <>
                <LinkButton size="sm" href={routes.task(project, earlierTask)}>
                  Open {earlierTask}
                </LinkButton>
                <Button size="sm" onClick={acceptAsAnother}>
                  Make another task
                </Button>
              </>
            )
          }
        >
          {accept.error.message}
        </Callout>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {spent && spent.tokens > 0 && (
          <span className="mr-auto text-xs text-muted tabular-nums">
            Drafting: {plural(spent.tokens, "token")} ·{" "}
            {spent.cost === null ? "no price set" : formatCost(spent.cost)}
          </span>
        )}
        <FormDialog
          danger
          size="sm"
          trigger={<Button variant="ghost">Discard</Button>}
          title="Discard this question?"
          description="Its files and its framing go with it."
          cancelLabel="Keep it"
          submitLabel="Discard"
          onSubmit={startOver}
        />
        <Button
          variant="primary"
          icon={Check}
          loading={accept.isPending}
          disabled={!canAccept}
          onClick={() => send()}
        >
          Accept the framing
        </Button>
      </div>
    </Section>
  );
}
