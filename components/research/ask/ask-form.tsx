import { useIsMutating } from "@tanstack/react-query";
import { Paperclip, Sparkles } from "lucide-react";
import { useRef } from "react";
import { ModelChoice } from "@/components/experiments/setup/model-choice";
import { NoModel } from "@/components/models/no-model";
import { useProject } from "@/components/projects/use-project";
import { useModelNames } from "@/components/runs/use-model-names";
import { FilePicker } from "@/components/sources/file-picker";
import { useFileDrop } from "@/components/sources/use-file-drop";
import { Button } from "@/components/ui/button";
import { Dropdown } from "@/components/ui/choice";
import { cn } from "@/components/ui/cn";
import { TextareaField } from "@/components/ui/input-field";
import { useShortcut } from "@/components/ui/use-shortcut";
import { formatNumber } from "@/lib/core/text";
import { acceptFraming, FRAMING_LIMITS } from "@/lib/runs/framing/contracts";
import { FileList } from "./file-list";
import { FramingForm } from "./framing-form";
import { useDrafting } from "./use-drafting";
import { useQuestion } from "./use-question";
import { useQuestionFiles } from "./use-question-files";

/** Takes a question and its files, and then its framing. */
export function AskForm({ autoFocus }: { autoFocus?: boolean }) {
  const project = useProject().slug;
  const asking = useQuestion(project);
  const { question, change } = asking;
  const files = useQuestionFiles(project, asking);
  const drafting = useDrafting(project, asking, files.noteGone);
  const { names, none, problem } = useModelNames();
  const [isOver, dropping] = useFileDrop(files.add);
  // The draft is discarded once it is a task, along with anything typed or added while it was on its way.
  const isAccepting = useIsMutating({ mutationKey: [acceptFraming.name] }) > 0;
  const picker = useRef<HTMLInputElement>(null);

  const isListed = !names.length || names.includes(question.model ?? "");
  const model = none ? "" : ((isListed ? question.model : names[0]) ?? "");
  const isTooLong = question.text.trim().length > FRAMING_LIMITS.question;
  const isReady = question.text.trim() !== "" && !isTooLong && !files.isReading && !drafting.isPending;
  const openForm = () => change({ showsFraming: true });
  useShortcut("mod+enter", "Frame the question", () => (model ? drafting.start(model) : openForm()), {
    enabled: isReady && !question.showsFraming,
  });

  return (
    <div
      {...dropping}
      inert={isAccepting}
      className={cn(
        "flex flex-col gap-4 rounded-lg",
        isOver && "outline-2 outline-offset-4 outline-accent outline-dashed",
      )}
    >
      <TextareaField
        label="What do you need to decide?"
        placeholder={
          "Should we move our job queue from Redis to PostgreSQL?\nAdd any background on the next lines."
        }
        error={
          isTooLong &&
          `Keep it to ${formatNumber(FRAMING_LIMITS.question)} characters, and add the rest as a file.`
        }
        autoFocus={autoFocus}
        className="text-base"
        value={question.text}
        onChange={(text) => change({ text })}
      />
      <FileList files={question.files} onRemove={files.remove} />
      {!names.length && problem && (
        <ModelChoice label="Model" hint={problem} value={model} onChange={(model) => change({ model })} />
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button
          icon={Paperclip}
          title="Or drop them here"
          className="mr-auto"
          onClick={() => picker.current?.click()}
        >
          Add files
        </Button>
        <FilePicker ref={picker} multiple aria-label="Files" onPick={files.add} />
        {names.length > 0 && (
          <Dropdown
            aria-label="Model"
            className="max-w-56"
            value={model}
            onChange={(model) => change({ model })}
            options={names.map((name) => [name, name] as const)}
          />
        )}
        {drafting.isPending ? (
          <Button onClick={drafting.stop}>Stop</Button>
        ) : (
          !question.showsFraming && (
            <Button variant={model ? "ghost" : "primary"} disabled={!isReady} onClick={openForm}>
              {model ? "Write it myself" : "Continue without a model"}
            </Button>
          )
        )}
        {model && (
          <Button
            variant={question.showsFraming ? "secondary" : "primary"}
            icon={Sparkles}
            loading={drafting.isPending}
            disabled={!isReady}
            onClick={() => drafting.start(model)}
          >
            {question.drafted ? "Draft again" : "Draft the framing"}
          </Button>
        )}
      </div>
      {model && !question.showsFraming && (
        <p className="text-xs text-faint">
          The model is sent the question and passages of the files, and proposes options, criteria and
          hypotheses for you to edit. That takes one or two calls, paid for like any other.
        </p>
      )}
      {none && <NoModel>A model drafts the options and criteria, and does the research.</NoModel>}
      {question.showsFraming && <FramingForm {...{ asking, files, model, isReady }} />}
    </div>
  );
}
