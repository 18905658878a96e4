import { isAppError } from "@/lib/core/errors";
import { checkSwarm } from "@/lib/swarms/findings/check-swarm";
import type { SwarmProblem } from "@/lib/swarms/parse-swarm";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import type { Platform } from "@/lib/swarms/schema";
import { openSwarm } from "../open-swarm";
import { print, printJson } from "../output";

export function check(source: string, { platform, json }: { platform: Platform; json?: boolean }): void {
  const swarm = json ? openOrReport(source) : openSwarm(source);
  const result = checkSwarm(swarm, platform);
  const refused = result.findings.some(({ severity }) => severity === "error");
  if (refused) process.exitCode = 1;
  if (json) return printJson(result);

  for (const { severity, message, fix } of result.findings) print(`${severity}: ${message}\n  Fix: ${fix}`);
  const configuration = result.configuration ? ` (configuration ${result.configuration})` : "";
  print(
    `${swarm.name} ${refused ? "cannot" : "can"} be exported for ${CAPABILITIES[platform].title}${configuration}.`,
  );
}

/** A script gets JSON for a file that cannot be read, too: its problems are the findings. */
function openOrReport(source: string) {
  try {
    return openSwarm(source);
  } catch (error) {
    if (!isAppError(error)) throw error;
    const { problems } = (error.details ?? {}) as { problems?: SwarmProblem[] };
    const findings = problems?.map(({ line, message }) => ({
      line,
      message,
      fix: `Correct line ${line}`,
    })) ?? [{ message: error.message, fix: "Name a swarm file or a preset" }];
    printJson({
      configuration: null,
      findings: findings.map((found) => ({ rule: "file", severity: "error", ...found })),
    });
    throw error;
  }
}
