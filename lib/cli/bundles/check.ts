import { isAppError } from "@/lib/core/errors";
import { checkSwarm } from "@/lib/swarms/problems/check-swarm";
import type { ParseProblem } from "@/lib/swarms/parse-swarm";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import type { Platform } from "@/lib/swarms/schema";
import { openSwarm } from "../open-swarm";
import { print, printJson } from "../output";

export function check(location: string, { platform, json }: { platform: Platform; json?: boolean }): void {
  const swarm = json ? openOrReport(location) : openSwarm(location);
  const { configuration, problems } = checkSwarm(swarm, platform);
  const refused = problems.some(({ severity }) => severity === "error");
  if (refused) process.exitCode = 1;
  if (json) return printJson({ configuration, findings: problems });

  for (const { severity, message, fix } of problems) print(`${severity}: ${message}\n  Fix: ${fix}`);
  const named = configuration ? ` (configuration ${configuration})` : "";
  print(
    `${swarm.name} ${refused ? "cannot" : "can"} be exported for ${CAPABILITIES[platform].title}${named}.`,
  );
}

/** A script gets JSON for a file that cannot be read, too, with its parse problems under `findings`. */
function openOrReport(location: string) {
  try {
    return openSwarm(location);
  } catch (error) {
    if (!isAppError(error)) throw error;
    const { problems } = (error.details ?? {}) as { problems?: ParseProblem[] };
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
