import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModelMiddleware } from "ai";
import { env } from "@/lib/core/env";
import { explainFailure } from "./explain-failure";
import type { Model } from "./types";

const WAITS_MS = [2000, 10_000, 50_000];

/**
 * A call that is refused after tool steps is made again by itself. Starting the stage over would pay for those
 * steps twice, and would run into a limit on tokens a minute at the same step.
 */
export const retrySteps = ({ connection }: Model, onWait: () => void): LanguageModelMiddleware => ({
  specificationVersion: "v3",
  async wrapStream({ doStream, params: { prompt, abortSignal: signal } }) {
    for (const usualMs of prompt.some(({ role }) => role === "tool") ? WAITS_MS : []) {
      try {
        return await doStream();
      } catch (error) {
        const { retry } = explainFailure(error, connection);
        const waitMs = retry?.afterMs ?? usualMs;
        if (!retry || waitMs >= env.stallSeconds() * 1000) throw error;
        onWait();
        await sleep(waitMs, undefined, { signal });
        onWait();
      }
    }
    return doStream();
  },
});
