import { createClient } from "@/lib/core/api/client";
import { handleRest } from "@/lib/server/api/rest";
import { actorOf, type Role } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { createInvitation } from "@/lib/accounts/contracts";
import { AUTH_ROOT } from "@/lib/accounts/paths";
import { handleAuth } from "@/lib/accounts/sign-in/handle-auth";
import { listInbox } from "@/lib/team/contracts";
import { as } from "./api";

export const PASSWORD = "a long enough password";

export const emailOf = (name: string) => `${name.toLowerCase()}@example.com`;

/** Someone on the board who has no way to sign in. `call` runs operations as them. */
export async function addPerson(name: string, role: Role) {
  const user = await db().user.create({ data: { name, role, email: emailOf(name), emailVerified: true } });
  return { ...user, actor: actorOf(user), call: as(actorOf(user)) };
}

/** Keeps cookies as a browser does, and reaches the board's routes in this process. */
export function openBrowser() {
  const cookies = new Map<string, string>();

  async function send(request: Request): Promise<Response> {
    request.headers.set("cookie", [...cookies].map((cookie) => cookie.join("=")).join("; "));
    const isAuth = new URL(request.url).pathname.startsWith(AUTH_ROOT);
    const response = await (isAuth ? handleAuth : handleRest)(request);
    for (const line of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      cookies.set(name, value);
    }
    return response;
  }

  return {
    send,
    ...createClient({ baseUrl: env.publicUrl(), fetch: send }),
    auth: (route: string, body: object = {}, headers: Record<string, string> = {}) =>
      send(
        new Request(`${env.publicUrl()}${AUTH_ROOT}/${route}`, {
          method: "POST",
          body: JSON.stringify(body),
          headers,
        }),
      ),
  };
}

export const tokenIn = ({ path }: { path: string }) => path.split("/").at(-1) ?? "";

/** Invites someone, and returns the browser in which they accepted. */
export async function join(name: string, role: Role) {
  const link = await as()(createInvitation, { email: emailOf(name), role });
  const browser = openBrowser();
  await browser.auth("accept-invitation", { token: tokenIn(link), name, password: PASSWORD });
  const { id, email } = await db().user.findUniqueOrThrow({ where: { email: emailOf(name) } });
  return { ...browser, id, email };
}

/** An editor, a reviewer and a viewer. */
export const addTeam = async () => ({
  eda: await addPerson("Eda", "editor"),
  rex: await addPerson("Rex", "reviewer"),
  vic: await addPerson("Vic", "viewer"),
});

/** A person's inbox, as far as it concerns one project. */
export const inboxIn = async (slug: string, { call }: { call: ReturnType<typeof as> }) =>
  (await call(listInbox, {})).items.filter(({ project }) => project?.slug === slug);
