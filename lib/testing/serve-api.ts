import * as api from "@/lib/server/api/serve-api";
import { serve } from "./serve";

/** REST and MCP on a loopback port until the test ends, for other programs to call. Returns the address. */
export async function serveApi({ answers = true } = {}): Promise<string> {
  const listener = api.serveApi((_, response) => response.writeHead(404).end());
  return (await serve(answers ? listener : undefined)).url;
}
