import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import { Bot, Hand, MessagesSquare } from "lucide-react";
import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { stageTitle, type ResolvedStage } from "@/lib/swarms/stages";
import { SEVERITY_LOOKS } from "../../problem-list";
import { useDesign } from "../design-context";

export type StageNodeType = Node<{ stage: ResolvedStage }>;

const HANDLE = "size-2.5 rounded-full border border-faint after:absolute after:-inset-2";

export function StageNode({ data: { stage }, isConnectable }: NodeProps<StageNodeType>) {
  const { stage: selected, stages, problems, faults, select } = useDesign();
  const index = stages.findIndex(({ id }) => id === stage.id);
  const unfinished = faults.some(({ path }) => path[0] === "stages" && path[1] === index);
  const severity = unfinished ? "error" : problems.find((problem) => problem.stage === stage.id)?.severity;
  const look = severity && SEVERITY_LOOKS[severity];
  const isSelected = stage.id === selected.id;
  const Agent = stage.agent === "fresh" ? Bot : MessagesSquare;
  return (
    <>
      <button
        type="button"
        data-stage={stage.id}
        aria-label={`Stage ${index + 1}: ${stageTitle(stage.id)}${look ? `, ${look.label}` : ""}`}
        aria-pressed={isSelected}
        tabIndex={isSelected ? 0 : -1}
        onClick={() => select(stage.id)}
        className={cn(
          "flex size-full flex-col justify-center rounded-lg border border-line-strong bg-raised px-3 text-left text-fg shadow-xs",
          isSelected && "border-accent ring-2 ring-accent/25",
        )}
      >
        <span className="flex w-full items-center gap-1.5">
          <span className="text-xs text-faint tabular-nums">{index + 1}</span>
          <span className="grow truncate font-medium">{stageTitle(stage.id)}</span>
          {look && <look.icon className={cn("size-3.5", TONES[look.tone].text)} />}
        </span>
        <span
          className="flex w-full items-center gap-1 text-xs text-muted"
          title={stage.agent === "fresh" ? "A fresh agent" : "The coordinator"}
        >
          <Agent className="size-3" />
          <span className="truncate">{stage.mindset.name || "No Mindset yet"}</span>
        </span>
        <span
          className="flex w-full items-center gap-1 text-2xs text-faint"
          title={stage.gate === "human" ? "A person decides at its gate" : "Its gate passes by itself"}
        >
          <span className="grow truncate font-mono">{stage.writes}</span>
          {stage.gate === "human" && <Hand className="size-3" />}
        </span>
      </button>
      <Handle type="target" position={Position.Left} isConnectable={isConnectable} className={HANDLE} />
      <Handle type="source" position={Position.Right} isConnectable={isConnectable} className={HANDLE} />
    </>
  );
}
