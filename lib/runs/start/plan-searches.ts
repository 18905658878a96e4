import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { SUBJECTS, type Subject } from "@/lib/sources/search/kinds";
import { isLimited, type WebScope } from "@/lib/sources/search/scope";
import type { Tool } from "@/lib/swarms/schema";
import { mcpServerOf, resolveStages, stageTitle } from "@/lib/swarms/stages";
import { inWords } from "@/lib/tfw/markdown/write";
import { runnerOf } from "../runners";
import { planStages, type Plan } from "./plan-stages";

const ONLY_ON_THE_BOARD =
  "The board cannot keep to sites and dates when a stage runs by hand or in an editor. Choose a model, or start a run without them.";

/** Refuses a runner whose agent could reach the web without the board. */
export function assertKeepsTo(within: WebScope | undefined, model: string): void {
  if (isLimited(within) && !runnerOf(model).run)
    throw new AppError("invalid", `within: ${ONLY_ON_THE_BOARD}`);
}

function stagesWith(plan: Plan, isWanted: (tool: Tool) => unknown) {
  const asking = resolveStages(plan.snapshot.swarm).filter(({ tools }) => tools.some(isWanted));
  return planStages(plan).filter(({ id }) => asking.some((stage) => stage.id === id));
}

const searching = (plan: Plan) => stagesWith(plan, (tool) => tool === "web-search");

/** What each model of the stages that ask for search will be able to search. One is left out if that is not known. */
export async function planSearches(plan: Plan, limited = isLimited(plan.options.settings.within)) {
  const { limits } = plan.options.settings;
  const models = new Set(searching(plan).map(({ model }) => model));
  const searches: Record<string, Subject[]> = {};
  const rows = models.size ? await db().searchService.findMany({ select: { subject: true } }) : [];
  const services = SUBJECTS.filter((subject) => rows.some((row) => row.subject === subject));
  for (const model of models) {
    // A model that cannot be used at all is refused when the run starts.
    const subjects = await runnerOf(model)
      .searches?.(model, { services, limited, steps: limits.steps })
      .catch(() => undefined);
    if (subjects) searches[model] = limits.searches ? subjects : [];
  }
  return searches;
}

/** What the run dialog says about the web before the start. */
export async function searchWarnings(plan: Plan, limited: boolean) {
  if (limited && !runnerOf(plan.model).run) return { warnings: [ONLY_ON_THE_BOARD], needsService: false };
  const toRun = ({ id }: { id: string }) => !plan.snapshot.carried.some(({ stage }) => stage === id);
  const names = (stages: { id: string }[]) => inWords(stages.map(({ id }) => stageTitle(id)));
  const searches = plan.options.settings.limits.searches ? await planSearches(plan, limited) : {};
  const stages = searching(plan).filter(
    (stage) => toRun(stage) && searches[stage.model]?.includes("web") === false,
  );
  const models = [...new Set(stages.map(({ model }) => model))];
  const warnings = models.map((model) => {
    const which = limited ? " that can be kept to sites and dates" : "";
    const without = names(stages.filter((stage) => stage.model === model));
    return `${model} has no web search${which}, so ${without} will run without it.`;
  });
  const withMcp = limited ? stagesWith(plan, mcpServerOf).filter(toRun) : [];
  if (withMcp.length)
    warnings.push(
      `An MCP server cannot be kept to sites and dates, so ${names(withMcp)} will run without its tools.`,
    );
  return { warnings, needsService: models.some((model) => runnerOf(model).takesServices) };
}
