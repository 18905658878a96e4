import type { ToolSet } from "ai";
import type { Tool } from "@/lib/swarms/schema";
import { mcpServerOf } from "@/lib/swarms/stages";
import { readingTools, recallFile, searchTool } from "./files/file-tools";
import { openProjectFiles } from "./files/project-files";
import { openMcpTools } from "./mcp-tools";
import { fetchTool } from "./web/fetch-tool";
import { GivenAddresses } from "./web/given-addresses";
import { missingSearch, webSearchTool, type Searcher } from "./web/search-tool";
import type { ModelProfile } from "@/lib/models/call/types";
import type { RunRow } from "../run-row";
import { roomFor } from "./source-pieces";
import { sourceTools } from "./source-tools";

interface Stage extends Searcher {
  projectId: string;
  runId: string;
  run: RunRow;
  profile: ModelProfile;
  stage: string;
  tools: Tool[];
  withheld: string[];
}

export type Toolbox = Awaited<ReturnType<typeof openTools>>;

/** The tools of one attempt. None of our own changes anything, so `write`, `shell` and `spawn` are for bundles alone. */
export async function openTools(stage: Stage) {
  const { allowance, signal } = stage;
  const wanted = allowance.limits.steps > 1 ? stage.tools : [];
  const addresses = new GivenAddresses(stage);
  const room = roomFor(stage.profile);
  const fetching = wanted.includes("web-fetch") && (await fetchTool(stage, addresses, room));
  const hasSources = stage.run.has.sources || stage.run.has.pages || !!fetching;
  const files = openProjectFiles(stage.projectId, stage.withheld);
  const servers = await Promise.all(
    wanted.flatMap((tool) => mcpServerOf(tool) ?? []).map((name) => openMcpTools(name, addresses, signal)),
  );
  const tools: ToolSet = {
    ...(wanted.includes("read") && readingTools(files, allowance, addresses, room)),
    ...(wanted.includes("search") && searchTool(files)),
    ...(wanted.length > 0 && hasSources && sourceTools(stage.run, room)),
    ...fetching,
    ...(wanted.includes("web-search") && webSearchTool(stage, addresses)),
    ...Object.fromEntries(servers.flatMap((server) => Object.entries(server.tools))),
  };
  return {
    tools,
    /** Why some of the tools that it asks for are missing. */
    problems: [
      ...servers.flatMap(({ problem }) => problem ?? []),
      ...(wanted.includes("web-search") ? missingSearch(stage) : []),
    ],
    mayWrite: (tool: string) => servers.some(({ writing }) => writing.includes(tool)),
    /** Whether calling it twice could do something twice. */
    mayHaveEffects: (tool: string) => servers.some(({ withEffects }) => withEffects.includes(tool)),
    /** Gives the agent again the addresses that it had from a result of an earlier attempt, which began at `since`. */
    async recall(tool: string, input: unknown, output: string, since: Date) {
      if (tool === "read_file") await recallFile(files, addresses, { input, output, since });
      servers.find((server) => tool in server.tools)?.recall(output);
    },
    close: () => Promise.all(servers.map(({ close }) => close())),
  };
}
