import {
  BookOpen,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleSlash,
  ClipboardList,
  Eye,
  FileCheck,
  Handshake,
  Layers,
  Microscope,
  OctagonX,
  PencilLine,
  Snowflake,
  type LucideIcon,
} from "lucide-react";
import { Status, type Tone } from "@/components/ui/badge";
import { GLOSSARY } from "@/lib/core/glossary";

const KNOWN = new Map<string, [name: string, icon: LucideIcon, tone: Tone]>([
  ["TODO", ["To do", CircleDashed, "neutral"]],
  ["HL_DRAFT", [`${GLOSSARY.hl.word} draft`, PencilLine, "neutral"]],
  ["RES", ["Research", Microscope, "accent"]],
  ["TS_DRAFT", [`${GLOSSARY.ts.word} draft`, ClipboardList, "warning"]],
  ["ONB", [GLOSSARY.onb.word, Handshake, "warning"]],
  ["RF", [GLOSSARY.rf.word, FileCheck, "info"]],
  ["REV", ["Review", Eye, "violet"]],
  ["KNW", ["Knowledge", BookOpen, "violet"]],
  ["DONE", ["Done", CircleCheck, "success"]],
  ["BLOCKED", ["Blocked", OctagonX, "danger"]],
  ["PHASES", ["Phases", Layers, "info"]],
  ["FROZEN", ["Frozen", Snowflake, "info"]],
  ["DROPPED", ["Dropped", CircleSlash, "neutral"]],
  ["REJECTED", ["Rejected", CircleSlash, "neutral"]],
]);

export const statusName = (status: string) => KNOWN.get(status)?.[0] ?? status;

/** The method's own statuses get a plain name; any other is shown as the project writes it. */
export function TaskStatus({ status, className }: { status: string; className?: string }) {
  const [, icon, tone] = KNOWN.get(status) ?? [status, Circle, "neutral"];
  return (
    <Status icon={icon} tone={tone} className={className}>
      {statusName(status)}
    </Status>
  );
}
