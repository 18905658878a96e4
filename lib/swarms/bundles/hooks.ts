import { hookUrl } from "./board";
import type { SettingsEntry } from "./bundle";
import { runsManyTimes, type Plan } from "./plan";

/** A board that is down costs the editor this long at most. */
const TIMEOUT_SECONDS = 5;

/**
 * The hook that posts each stage agent's reply to the board, on a platform that has one. It is told only the agent's
 * name, and not which item or round has ended, so the coordinator reports those.
 */
export function hookEntries({ swarm, platform, target, stages, board }: Plan): SettingsEntry[] {
  const agents = stages.flatMap((stage) =>
    stage.spawned && !runsManyTimes(stage) ? stage.spawned.name : [],
  );
  if (!board || !target.hook || !agents.length) return [];
  const matcher = `^(${agents.join("|")})$`;
  const handler = { ...target.hook.post(hookUrl(board, swarm.name, platform)), timeout: TIMEOUT_SECONDS };
  return [{ path: target.hook.file, at: ["hooks", "SubagentStop"], item: { matcher, hooks: [handler] } }];
}

/** The same entries as a file of their own, for someone who merges them by hand. */
export const hookSnippet = (entries: SettingsEntry[]) =>
  JSON.stringify({ hooks: { SubagentStop: entries.map(({ item }) => item) } }, null, 2);
