import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { AppError, type ErrorCode } from "@/lib/core/errors";
import { handleMcp } from "@/lib/server/mcp/handle-mcp";

/** The official client, connected to the MCP server in this process. `call` throws a refusal as REST's client does. */
export async function mcpClient(token: string) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL("http://127.0.0.1/api/mcp"), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
      fetch: (url, init) => handleMcp(new Request(url, init)),
    }),
  );
  async function call(name: string, input: Record<string, unknown> = {}) {
    const { structuredContent, isError } = await client.callTool({ name, arguments: input });
    if (!isError) return structuredContent as Record<string, unknown>;
    const { error } = structuredContent as { error: { code: ErrorCode; message: string } };
    throw new AppError(error.code, error.message);
  }
  return { client, call };
}
