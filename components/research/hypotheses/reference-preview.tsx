import { OutcomeBadge } from "../space/outcome";
import { Badge } from "@/components/ui/badge";
import { currentVerdict } from "@/lib/tfw/current-status";
import type { Target } from "@/lib/tfw/references";
import type { TaskRecord } from "@/lib/tfw/types";
import { useRecordChecks, type Checked } from "../evidence/checks";
import { ChecksTally } from "../evidence/checks-tally";
import { CitedText } from "../evidence/cited-text";
import { RECORD_NAMES, iterationName } from "./record-kinds";
import { CurrentBadge } from "./status";
import { GLOSSARY } from "@/lib/core/glossary";

function partsOf(target: Target) {
  switch (target.type) {
    case "hypothesis": {
      const { statement, verdicts } = target.item;
      return {
        name: "Hypothesis",
        badge: <CurrentBadge of={target.item} />,
        text: statement,
        detail: currentVerdict(verdicts)?.evidence,
      };
    }
    case "record": {
      const { kind, text, detail, supersededBy } = target.item;
      const badge = supersededBy && <Badge tone="violet">Superseded by {supersededBy.id}</Badge>;
      return { name: RECORD_NAMES[kind].one, badge, text, detail };
    }
    case "configuration": {
      const { outcome, sure, choices, reason, notes } = target.item;
      const badge = <OutcomeBadge outcome={outcome} sure={sure} />;
      return {
        name: GLOSSARY.configuration.word,
        badge,
        text: choices.map(({ value }) => value).join(" · "),
        detail: reason ?? notes,
      };
    }
    case "dimension":
      return { name: "Dimension", text: target.item.name, detail: target.item.alternatives.join(" · ") };
  }
}

interface PreviewProps {
  task: string;
  target: Target;
}

export function ReferencePreview(props: PreviewProps) {
  const { target } = props;
  if (target.type === "record") return <RecordPreview {...props} record={target.item} />;
  const verdict = target.type === "hypothesis" ? currentVerdict(target.item.verdicts) : undefined;
  return <Preview {...props} checks={verdict?.citations} />;
}

const RecordPreview = ({ record, ...props }: PreviewProps & { record: TaskRecord }) => (
  <Preview {...props} checks={useRecordChecks(record, true)} />
);

function Preview({ task, target, checks = [] }: PreviewProps & { checks?: Checked[] }) {
  const { name, badge, text, detail } = partsOf(target);
  const cited = (words: string) => <CitedText inert text={words} task={task} checks={checks} />;
  return (
    <>
      <span className="flex items-center justify-between gap-2 text-xs text-muted">
        <span>
          {name} {target.id}
          {"iteration" in target && ` · ${iterationName(target.iteration)}`}
        </span>
        {badge}
      </span>
      {text && <span className="line-clamp-5 font-medium">{cited(text)}</span>}
      {detail && <span className="line-clamp-5 text-xs text-muted">{cited(detail)}</span>}
      <ChecksTally checks={checks} />
    </>
  );
}
