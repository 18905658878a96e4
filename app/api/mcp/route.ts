import { handleMcp } from "@/lib/server/mcp/handle-mcp";

export const dynamic = "force-dynamic";

export { handleMcp as DELETE, handleMcp as GET, handleMcp as POST };
