import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { unseal } from "@/lib/accounts/auth/seal";
import { db } from "@/lib/core/db/client";
import { AppError, messageOf } from "@/lib/core/errors";
import { version } from "@/package.json";

const CONNECT_MS = 15_000;
const CALL_MS = 120_000;
const MAX_TOOLS = 100;

/** Connects to a server that an owner set up, and lists its tools. Whatever the server says comes without its token. */
export async function connectMcp(name: string, signal: AbortSignal) {
  const server = await db().mcpServer.findUnique({ where: { name } });
  if (!server) throw new AppError("not_found", `No MCP server "${name}" is set up.`);
  const token = server.sealedToken ? unseal(server.sealedToken) : "";
  if (token === null)
    throw new AppError("invalid", `The token of the MCP server ${name} must be entered again.`);
  const redact = (text: string) => (token ? text.replaceAll(token, "[token]") : text);
  function failure(error: unknown) {
    const isRefusal = error instanceof StreamableHTTPError && error.code === 401;
    const refusal = token
      ? "refused its token. An owner can change it"
      : "asks for a token. An owner can add one";
    const problem = isRefusal
      ? `${refusal} in Settings.`
      : `failed: ${redact(messageOf((error as Error).cause ?? error)).slice(0, 500)}`;
    return new AppError("upstream", `The MCP server ${name} ${problem}`);
  }

  const client = new Client({ name: "swarmboard", version });
  const transport = new StreamableHTTPClientTransport(new URL(server.url), {
    // A redirect would carry the token to another address.
    fetch: (url, init) => fetch(url, { ...init, redirect: "manual" }),
    requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
  });
  const close = () => client.close().catch(() => {});
  const tools: Tool[] = [];
  try {
    await client.connect(transport, { signal, timeout: CONNECT_MS });
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor }, { signal, timeout: CONNECT_MS });
      tools.push(...page.tools);
      cursor = page.tools.length ? page.nextCursor : undefined;
    } while (cursor && tools.length < MAX_TOOLS);
  } catch (error) {
    await close();
    throw failure(error);
  }

  async function call(tool: string, input: Record<string, unknown>): Promise<string> {
    const result = await client
      .callTool({ name: tool, arguments: input }, undefined, { signal, timeout: CALL_MS })
      .catch((error: unknown) => Promise.reject(failure(error)));
    const parts = (result.content ?? []) as { type: string; text?: string; resource?: { text?: string } }[];
    const text = parts
      .map((part) => part.text ?? part.resource?.text ?? `[${part.type}, not shown]`)
      .join("\n");
    if (result.isError) throw failure(text);
    return redact(text || JSON.stringify(result.structuredContent ?? null));
  }

  return { tools: tools.slice(0, MAX_TOOLS), call, close };
}
