import { dynamicTool, jsonSchema, type JSONSchema7, type ToolSet } from "ai";
import { AppError, messageOf } from "@/lib/core/errors";
import { excerpt } from "./excerpt";
import { webAddress, writtenAddresses } from "@/lib/sources/address";
import type { GivenAddresses } from "./web/given-addresses";

interface McpTools {
  tools: ToolSet;
  /** The tools that the server does not declare to be read-only. */
  writing: string[];
  /** Those of them that it does not declare safe to repeat either. */
  withEffects: string[];
  problem?: string;
  /** Takes note of the addresses in one of the server's results. */
  recall(result: string): void;
  close(): Promise<void>;
}

/** A server's tools as `SERVER__TOOL`. One that cannot be reached does not stop the stage. */
export async function openMcpTools(
  server: string,
  addresses: GivenAddresses,
  signal: AbortSignal,
): Promise<McpTools> {
  try {
    const { tools, call, close } = await (await import("./mcp-client")).connectMcp(server, signal);
    // The server may open an address that it is sent, so it gets only given ones, and those that it named itself.
    const named = new Set<string>();
    function recall(result: string) {
      for (const written of writtenAddresses(result)) named.add(written);
    }
    async function callChecked(name: string, input: Record<string, unknown>) {
      for (const written of stringsIn(input).flatMap(addressesSent))
        if (!named.has(written)) assertNothingAdded(written, await addresses.admit(written));
      const result = await call(name, input);
      recall(result);
      return excerpt(result);
    }
    const nameOf = (tool: string) => `${server}__${tool}`.replace(/[^\w-]/g, "_").slice(-64);
    const writers = tools.filter(({ annotations }) => !annotations?.readOnlyHint);
    const writing = writers.map(({ name }) => nameOf(name));
    const withEffects = writers.flatMap(({ name, annotations }) =>
      annotations?.idempotentHint ? [] : nameOf(name),
    );
    const entries = tools.map(({ name, description, inputSchema }) => [
      nameOf(name),
      dynamicTool({
        description,
        inputSchema: jsonSchema(inputSchema as JSONSchema7),
        execute: (input) => callChecked(name, input as Record<string, unknown>),
      }),
    ]);
    return { tools: Object.fromEntries(entries) as ToolSet, writing, withEffects, recall, close };
  } catch (error) {
    const problem = `The stage ran without the tools of ${server}. ${messageOf(error)}`;
    return { tools: {}, writing: [], withEffects: [], problem, recall() {}, close: async () => {} };
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** An argument that begins as an address is one to its end, spaces included, because that is how a server would read it. */
function addressesSent(argument: string): string[] {
  return webAddress(argument) ? [argument] : writtenAddresses(argument).filter(webAddress);
}

/** The server gets the address as it is written, where a fragment or a detour such as `/text/../` could carry text out. */
function assertNothingAdded(written: string, address: string): void {
  if (![written, `${written}/`, encodeURI(written)].includes(address))
    throw new AppError("invalid", `Write the address exactly as ${address}`);
}
