import { OUTCOME_LOOKS } from "@/components/research/space/outcome";
import type { Answer, UnclearItem } from "@/lib/research/hypotheses/unclear/contracts";
import { addressOf } from "@/lib/tfw/guesses";
import { STATUS_LOOKS } from "../status";

export const ANSWER_LOOKS = { ...STATUS_LOOKS, ...OUTCOME_LOOKS, open: STATUS_LOOKS.open };

/** The usual answers first. Their keys are the digits, in this order. */
export const CHOICES: Record<UnclearItem["kind"], Answer[]> = {
  verdict: [
    "confirmed",
    "partial",
    "refined",
    "refuted",
    "inconclusive",
    "deferred",
    "superseded",
    "dropped",
    "open",
    "testing",
  ],
  outcome: ["survived", "eliminated"],
};

export const keyOf = (item: UnclearItem) => `${item.task.key} ${addressOf(item)}`;
