import type { APIRequestContext } from "@playwright/test";
import { createInvitation } from "@/lib/accounts/contracts";
import type { TestBoard } from "@/lib/testing/board";

export const PASSWORD = "correct horse battery staple";
export const OWNER = { name: "Olive Owner", email: "owner@example.com", password: PASSWORD };

export type Role = "viewer" | "reviewer" | "editor" | "owner";

/** Leaves the session's cookie in `request`, and so in its browser context. */
async function post(request: APIRequestContext, board: TestBoard, route: string, data: object) {
  const response = await request.post(`${board.url}/api/auth/${route}`, { data });
  if (!response.ok()) throw new Error(`${route} answered ${response.status()}: ${await response.text()}`);
}

export const createOwner = (request: APIRequestContext, board: TestBoard, name = OWNER.name) =>
  post(request, board, "setup", { ...OWNER, name, code: new URL(board.setupLink).searchParams.get("code") });

export async function joinAs(
  request: APIRequestContext,
  board: TestBoard,
  { name, email, role }: { name: string; email: string; role: Role },
) {
  const { path } = await board.api.call(createInvitation, { email, role });
  await post(request, board, "accept-invitation", {
    token: path.split("/").at(-1),
    name,
    password: PASSWORD,
  });
}
