import {
  ArrowLeftRight,
  CircleHelp,
  File,
  FileDiff,
  FileQuestion,
  FlaskConicalOff,
  Hourglass,
  MessageSquareWarning,
  RefreshCw,
  SearchX,
  Unlink,
  type LucideIcon,
} from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { disputesOf, FLAG_NAMES, type Flag } from "@/lib/tfw/attention";
import type { Hypothesis } from "@/lib/tfw/types";

export const FLAG_LOOKS: Record<Flag, { icon: LucideIcon; meaning: string }> = {
  reversed: {
    icon: ArrowLeftRight,
    meaning: "One iteration confirmed it and another refuted it. Check the decisions that rest on it.",
  },
  circular: {
    icon: RefreshCw,
    meaning:
      "What supersedes it is in the end superseded by it, so none of them stands. Give one another verdict.",
  },
  "hl-disagrees": {
    icon: FileDiff,
    meaning: "The framing (HL) gives it another status than the latest research does.",
  },
  "deferred-twice": {
    icon: Hourglass,
    meaning: "It has been put off more than once. Plan it for the next iteration, or drop it.",
  },
  "never-tested": { icon: FlaskConicalOff, meaning: "Research has run, but no iteration has tested it." },
  "no-evidence": { icon: FileQuestion, meaning: "The verdict that stands gives no evidence." },
  "passage-gone": {
    icon: Unlink,
    meaning: "A passage that the verdict quotes was in its source, and no longer is.",
  },
  "quote-not-found": {
    icon: SearchX,
    meaning: "The verdict cites words that are not in the source, or a source that does not exist.",
  },
  "disputed-source": {
    icon: MessageSquareWarning,
    meaning: "The verdict rests on a source that a person has disputed.",
  },
  "single-source": { icon: File, meaning: "The verdict rests on one source alone. Look for a second." },
  unreadable: {
    icon: CircleHelp,
    meaning: "A verdict’s wording does not name a status plainly, so what is shown is a guess or unknown.",
  },
};

/** Why the sources of a hypothesis's current verdict are disputed. */
export const Disputes = ({ of, className }: { of: Pick<Hypothesis, "verdicts">; className?: string }) =>
  disputesOf(of).map((dispute) => (
    <p key={dispute} className={cn("wrap-anywhere", className)}>
      {dispute}
    </p>
  ));

export function FlagBadges({ flags }: { flags: Flag[] }) {
  return flags.map((flag) => (
    <Badge
      key={flag}
      icon={FLAG_LOOKS[flag].icon}
      title={FLAG_LOOKS[flag].meaning}
      className="relative border border-warning/40 bg-transparent text-warning"
    >
      {FLAG_NAMES[flag]}
    </Badge>
  ));
}
