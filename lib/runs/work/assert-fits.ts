import { LimitReached } from "@/lib/models/call/model-error";
import type { ModelProfile } from "@/lib/models/call/types";
import { formatNumber } from "@/lib/core/text";
import type { ContextEntry } from "../events";

export const ROOM_FOR_REPLY = 1000;

/** Some servers cut a prompt that is too long without a word, so it is refused here, before the call. */
export function assertFits(
  model: string,
  profile: ModelProfile,
  tokens: number,
  context: ContextEntry[] = [],
) {
  const { contextWindow } = profile;
  if (!contextWindow || tokens + ROOM_FOR_REPLY <= contextWindow) return;
  const largest = context
    .filter(({ state }) => state === "sent")
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, 3)
    .map(({ label, tokens }) => `${label} (${formatNumber(tokens)})`);
  throw new LimitReached(
    `The context is about ${formatNumber(tokens)} tokens, and ${model} takes ${formatNumber(contextWindow)} with its reply. ` +
      `Nothing was cut. ${largest.length ? `The largest parts: ${largest.join(", ")}. ` : "Tool results have filled it. "}` +
      "Retry on a larger model, or give the stage less to read.",
  );
}
