import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import {
  Bot,
  Flag,
  Hand,
  Layers,
  MessagesSquare,
  Repeat,
  Signpost,
  Split,
  type LucideIcon,
} from "lucide-react";
import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { plural } from "@/lib/core/text";
import { conditionInWords } from "@/lib/swarms/design/describe-rewiring";
import { loopOf } from "@/lib/swarms/loops";
import type { Each } from "@/lib/swarms/schema";
import { stageTitle, type ResolvedStage } from "@/lib/swarms/stages";
import { SEVERITY_LOOKS } from "../../problem-list";
import { GATES } from "../../words";
import { useDesign } from "../design-context";

export type StageNodeType = Node<{ stage: ResolvedStage }>;

const CARD = "rounded-lg border border-line-strong bg-raised";
const HANDLE = "size-2.5 rounded-full border border-faint after:absolute after:-inset-2";

const GATE_ICONS = { human: Hand, checked: Flag, auto: undefined };

const EACH = { hypotheses: "hypothesis", items: "typed item", sources: "source" };
const eachInWords = (each: Each) =>
  `For each ${typeof each === "object" ? `of ${each.section}` : EACH[each]}`;

export function StageNode({ data: { stage }, isConnectable }: NodeProps<StageNodeType>) {
  const { stage: selected, stages, loops, problems, faults, select } = useDesign();
  const index = stages.findIndex(({ id }) => id === stage.id);
  const unfinished = faults.some(({ path }) => path[0] === "stages" && path[1] === index);
  const severity = unfinished ? "error" : problems.find((problem) => problem.stage === stage.id)?.severity;
  const look = severity && SEVERITY_LOOKS[severity];
  const isSelected = stage.id === selected.id;
  const Agent = stage.agent === "fresh" ? Bot : MessagesSquare;
  const GateIcon = GATE_ICONS[stage.gate];
  const { each, if: condition, outcomes, repeat } = stage;
  const isInLoop = Boolean(loopOf(loops, stage.id));
  const description = [
    each && eachInWords(each),
    condition && `Only if ${conditionInWords(condition)}`,
    repeat
      ? `Back to ${stageTitle(repeat.from)} on ${repeat.while}, up to ${plural(repeat.max, "round")}`
      : isInLoop && "In a loop",
  ]
    .filter(Boolean)
    .join(". ");
  return (
    <>
      {each && (
        <>
          <span className={cn(CARD, "absolute inset-0 translate-x-2 -translate-y-2")} />
          <span className={cn(CARD, "absolute inset-0 translate-x-1 -translate-y-1")} />
        </>
      )}
      <button
        type="button"
        data-stage={stage.id}
        aria-label={`Stage ${index + 1}: ${stageTitle(stage.id)}${look ? `, ${look.label}` : ""}`}
        title={description || undefined}
        aria-pressed={isSelected}
        tabIndex={isSelected ? 0 : -1}
        onClick={() => select(stage.id)}
        className={cn(
          CARD,
          "relative flex size-full flex-col justify-center px-3 text-left text-fg shadow-xs",
          condition && "border-dashed border-faint",
          isSelected && "border-accent ring-2 ring-accent/25",
        )}
      >
        <span className="flex w-full items-center gap-1.5">
          <span className="text-xs text-faint tabular-nums">{index + 1}</span>
          <span className="grow truncate font-medium">{stageTitle(stage.id)}</span>
          {isInLoop && <Repeat className="size-3 text-muted" />}
          {look && <look.icon className={cn("size-3.5", TONES[look.tone].text)} />}
        </span>
        <span
          className="flex w-full items-center gap-1 text-xs text-muted"
          title={stage.agent === "fresh" ? "A fresh agent" : "The coordinator"}
        >
          <Agent className="size-3" />
          <span className="truncate">{stage.mindset.name || "No Mindset yet"}</span>
        </span>
        {condition && (
          <FlowLine icon={Split} text={`If ${stageTitle(condition.stage)}: ${condition.outcome}`} />
        )}
        {each && <FlowLine icon={Layers} text={eachInWords(each)} />}
        {outcomes && <FlowLine icon={Signpost} text={outcomes.join(" / ")} />}
        <span
          className="flex w-full items-center gap-1 text-2xs text-faint"
          title={`Its gate: ${GATES[stage.gate]}`}
        >
          <span className="grow truncate font-mono">{stage.writes}</span>
          {GateIcon && <GateIcon className="size-3" />}
        </span>
      </button>
      <Handle type="target" position={Position.Left} isConnectable={isConnectable} className={HANDLE} />
      <Handle type="source" position={Position.Right} isConnectable={isConnectable} className={HANDLE} />
    </>
  );
}

const FlowLine = ({ icon: Icon, text }: { icon: LucideIcon; text: string }) => (
  <span className="flex w-full items-center gap-1 text-2xs leading-4">
    <Icon className="size-3" />
    <span className="truncate">{text}</span>
  </span>
);
