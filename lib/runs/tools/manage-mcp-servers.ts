import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { Context } from "@/lib/core/api/operation";
import { seal, unseal } from "@/lib/accounts/auth/seal";
import { db, transaction } from "@/lib/core/db/client";
import type { McpServer } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "./contracts";

const describe = ({ name, url, sealedToken }: McpServer): contracts.McpServer => ({
  name,
  url,
  token: !sealedToken ? "none" : unseal(sealedToken) ? "set" : "lost",
});

export async function listMcpServers() {
  return { items: (await db().mcpServer.findMany({ orderBy: { name: "asc" } })).map(describe) };
}

export function saveMcpServer(
  { actor }: Context,
  { name, url, token }: ArgsOf<typeof contracts.saveMcpServer>,
) {
  return transaction(async () => {
    const kept = token === undefined ? await db().mcpServer.findFirst({ where: { name, url } }) : null;
    const data = { url, sealedToken: token ? seal(token) : (kept?.sealedToken ?? null) };
    const summary = `set up the MCP server ${name} at ${new URL(url).host}`;
    await recordActivity(actor, { type: "tools.server_saved", summary });
    return describe(
      await db().mcpServer.upsert({ where: { name }, create: { name, ...data }, update: data }),
    );
  });
}

export function deleteMcpServer({ actor }: Context, { name }: { name: string }) {
  return transaction(async () => {
    const { count } = await db().mcpServer.deleteMany({ where: { name } });
    if (!count) throw new AppError("not_found", `No MCP server "${name}" is set up.`);
    await recordActivity(actor, { type: "tools.server_removed", summary: `removed the MCP server ${name}` });
    return {};
  });
}

export async function testMcpServer({ signal }: Context, { name }: { name: string }) {
  const { tools, close } = await (await import("./mcp-client")).connectMcp(name, signal);
  await close();
  return { items: tools };
}
