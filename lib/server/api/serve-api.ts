import type http from "node:http";
import { getRequestListener } from "@hono/node-server";
import { AUTH_ROOT } from "@/lib/accounts/paths";
import { handleAuth } from "@/lib/accounts/sign-in/handle-auth";
import { API_ROOT } from "@/lib/core/api/client";
import { routes } from "@/lib/core/routes";
import { openLink } from "@/lib/team/briefs/open-link";
import { health } from "../health";
import { handleRest } from "./rest";

/** Most boards never get an MCP call, so its SDK is loaded on first use. */
const handleMcp = async (request: Request) => (await import("../mcp/handle-mcp")).handleMcp(request);

const listenerOf = (handle: (request: Request) => Promise<Response>) =>
  getRequestListener(handle, { hostname: "localhost", overrideGlobalObjects: false });

const ROUTES = [
  { path: new RegExp(`^${API_ROOT}/.*[^/]$`), listener: listenerOf(handleRest) },
  { path: new RegExp(`^${AUTH_ROOT}/.*[^/]$`), listener: listenerOf(handleAuth) },
  { path: /^\/api\/mcp$/, listener: listenerOf(handleMcp) },
  { path: /^\/api\/health$/, listener: listenerOf(health) },
  { path: new RegExp(`^${routes.shared("")}`), listener: listenerOf(openLink) },
];

/**
 * Answers the API and shared links, and leaves the rest to `pages`. Going through Next.js would take longer than most
 * operations do, and cost again for each piece that is streamed to each viewer.
 */
export const serveApi =
  (pages: http.RequestListener): http.RequestListener =>
  (request, response) => {
    const [asked = ""] = (request.url ?? "").split("?");
    void (ROUTES.find(({ path }) => path.test(asked))?.listener ?? pages)(request, response);
  };
