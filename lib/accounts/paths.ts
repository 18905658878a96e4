export const AUTH_ROOT = "/api/auth";
export const OIDC_CALLBACK_PATH = `${AUTH_ROOT}/callback/oidc`;

/** Set by proxy.ts, because a layout is not told which page it is around. */
export const PATH_HEADER = "x-swarmboard-path";

export const signInPath = (next?: string | null) =>
  next && next !== "/" ? `/sign-in?next=${encodeURIComponent(next)}` : "/sign-in";

/** Where to go after signing in. Anything that would leave the board becomes its first page. */
export function localPath(next: unknown): string {
  const board = "http://board.invalid";
  if (typeof next !== "string" || !URL.canParse(next, board)) return "/";
  const { origin, pathname, search, hash } = new URL(next, board);
  return origin === board && /^\/(?![/\\])/.test(pathname) ? pathname + search + hash : "/";
}
