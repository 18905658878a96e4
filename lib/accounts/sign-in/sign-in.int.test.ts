import { describe, expect, it, onTestFinished, vi } from "vitest";
import { auth } from "../auth/better-auth";
import { setupCode, setupLink } from "../auth/setup";
import { printResetLink } from "@/lib/cli/reset-password";
import { db } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addPerson, join, openBrowser, PASSWORD, tokenIn } from "@/lib/testing/people";
import {
  createInvitation,
  createPasswordReset,
  getMe,
  listInvitations,
  revokeInvitation,
  setMemberRole,
} from "../contracts";
import { localPath } from "../paths";

useDatabase();

const statuses = (responses: Response[]) => responses.map(({ status }) => status).sort();
const signIn = (email: string, password: string, headers = {}) =>
  openBrowser().auth("sign-in", { email, password }, headers);
const signedOut = { code: "unauthenticated" };

function skipAhead(minutes: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

describe("set-up", () => {
  const owner = { name: "Olga", email: " Olga@Example.com ", password: PASSWORD };

  it("refuses a wrong code and a short password", async () => {
    expect((await openBrowser().auth("setup", { ...owner, code: "0000" })).status).toBe(403);
    const short = await openBrowser().auth("setup", { ...owner, code: setupCode(), password: "short" });
    expect((await short.json()).error.message).toBe("A password has at least 10 characters.");
    expect(await db().user.count()).toBe(0);
  });

  it("makes one owner, from the link or its code, even when two try at once", async () => {
    const browser = openBrowser();
    const answers = await Promise.all([
      browser.auth("setup", { ...owner, code: await setupLink("http://127.0.0.1:3000") }),
      browser.auth("setup", {
        ...owner,
        email: "other@example.com",
        code: ` ${setupCode().toUpperCase()}\n`,
      }),
    ]);
    expect(statuses(answers)).toEqual([200, 409]);
    expect(await browser.call(getMe, {})).toMatchObject({ role: "owner", hasPassword: true });
    expect(await db().user.count()).toBe(1);
    expect(await setupLink("http://127.0.0.1:3000")).toBeNull();
  });

  it("leaves none of Better Auth's own routes open", async () => {
    const paths = Object.values(auth().api).flatMap(
      (endpoint) => (endpoint.path as string | undefined) ?? [],
    );
    expect(paths).toContain("/sign-up/email");
    const ours = ["/sign-out", "/change-password", "/reset-password"];
    for (const path of paths.filter((path) => !ours.includes(path))) {
      const posted = await openBrowser().auth(path.slice(1), { ...owner, email: "stranger@example.com" });
      const fetched = await openBrowser().send(new Request(`${env.publicUrl()}/api/auth${path}`));
      expect([path, posted.status, fetched.status]).toEqual([path, 404, 404]);
    }
    expect(await db().user.count()).toBe(1);
  });
});

describe("an invitation", () => {
  const invite = async (email: string, days = 7) =>
    tokenIn(await as()(createInvitation, { email, role: "editor", days }));
  const accept = (token: string, browser = openBrowser()) =>
    browser.auth("accept-invitation", {
      token,
      name: "New",
      password: PASSWORD,
      role: "owner",
      email: "else@example.com",
    });

  it("works once, for its own address and role, and is stored as a hash", async () => {
    const token = await invite("ines@example.com");
    expect(JSON.stringify(await db().invitation.findMany())).not.toContain(token);
    const browser = openBrowser();
    expect(statuses(await Promise.all([accept(token, browser), accept(token, browser)]))).toEqual([200, 404]);
    expect(await browser.call(getMe, {})).toMatchObject({ email: "ines@example.com", role: "editor" });
    await expect(invite("ines@example.com")).rejects.toMatchObject({ code: "conflict" });
  });

  it("refuses a member's name, in any case, and can then be accepted under another", async () => {
    const token = await invite("namesake@example.com");
    await join("Twin", "viewer");
    const acceptAs = (name: string) =>
      openBrowser().auth("accept-invitation", { token, name, password: PASSWORD });
    expect((await acceptAs("twin")).status).toBe(409);
    expect((await acceptAs("Twin B")).status).toBe(200);
  });

  it("stops working when it is replaced, withdrawn or expired", async () => {
    const replaced = await invite("late@example.com");
    const withdrawn = await invite("late@example.com");
    expect((await accept(replaced)).status).toBe(404);
    await as()(revokeInvitation, { id: (await as()(listInvitations, {})).items[0]!.id });
    expect((await accept(withdrawn)).status).toBe(404);
    const expired = await invite("late@example.com", 1);
    skipAhead(24 * 60 + 1);
    expect((await accept(expired)).status).toBe(404);
  });
});

describe("signing in", () => {
  it("starts a session that signing out ends, in a cookie that scripts cannot read", async () => {
    const { email } = await join("Sam", "viewer");
    const browser = openBrowser();
    const answer = await browser.auth(
      "sign-in",
      { email: email.toUpperCase(), password: PASSWORD },
      { origin: env.publicUrl() },
    );
    expect(answer.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax$/);
    expect(await answer.json()).toEqual({});
    expect(await browser.call(getMe, {})).toMatchObject({ name: "Sam" });
    await browser.auth("sign-out");
    await expect(browser.call(getMe, {})).rejects.toMatchObject(signedOut);

    const overHttps = await signIn(email, PASSWORD, {
      origin: "https://board.example.com",
      "sec-fetch-site": "same-origin",
    });
    expect(overHttps.headers.get("set-cookie")).toMatch(/; Secure$/);
  });

  it("answers alike for a wrong password and an unknown address", async () => {
    const [known, unknown] = await Promise.all([
      signIn("sam@example.com", "wrong"),
      signIn("nobody@example.com", "wrong"),
    ]);
    expect([known.status, await known.json()]).toEqual([401, await unknown.json()]);
  });

  it("allows ten guesses at an account in ten minutes, however they arrive", async () => {
    const guesses = Array.from({ length: 12 }, (_, index) =>
      signIn("ines@example.com", "wrong", { "x-forwarded-for": `192.0.2.${index}` }),
    );
    expect(statuses(await Promise.all(guesses))).toEqual([...Array<number>(10).fill(401), 429, 429]);
    expect((await signIn("ines@example.com", PASSWORD)).status).toBe(429);
    expect(await db().activity.count({ where: { type: "member.locked_out" } })).toBe(1);
    skipAhead(11);
    expect((await signIn("ines@example.com", PASSWORD)).status).toBe(200);
  });

  it("limits the guesses from one address, at whatever accounts", async () => {
    const from = { "x-forwarded-for": "192.0.2.200" };
    await signIn("a@example.com", "wrong", from);
    await db().signInAttempts.update({ where: { key: "address 192.0.2.200" }, data: { count: 50 } });
    expect((await signIn("b@example.com", "wrong", from)).status).toBe(429);
  });

  it.each([
    "https://example.com",
    "//example.com",
    "/\\example.com",
    "/.//example.com",
    "javascript:alert(1)",
  ])("does not go on to %s", (next) => expect(localPath(next)).toBe("/"));
});

describe("a cookie", () => {
  it("changes nothing when another site sent the request", async () => {
    const browser = await join("Cora", "editor");
    const rename = (headers: Record<string, string>) =>
      browser.send(
        new Request(`${env.publicUrl()}/api/v1/me`, { method: "PATCH", body: '{"name":"Changed"}', headers }),
      );
    const forgeries: Record<string, string>[] = [
      { "sec-fetch-site": "cross-site" },
      { "sec-fetch-site": "same-site" },
      { origin: "http://127.0.0.1:3001" },
      { origin: "null" },
    ];
    for (const headers of forgeries) {
      expect((await rename(headers)).status).toBe(403);
      expect((await browser.auth("sign-out", {}, headers)).status).toBe(403);
    }
    expect(await browser.call(getMe, {})).toMatchObject({ name: "Cora" });
    expect((await rename({ "sec-fetch-site": "same-origin" })).status).toBe(200);
  });
});

describe("a password", () => {
  const password = "another long password";
  const reset = (link: { path: string }) =>
    openBrowser().auth("reset-password", { token: tokenIn(link), password });

  it("is changed with the current one, which ends the other sessions", async () => {
    const here = await join("Pat", "viewer");
    const there = openBrowser();
    await there.auth("sign-in", { email: here.email, password: PASSWORD });
    expect((await here.auth("change-password", { currentPassword: "wrong", password })).status).toBe(401);
    expect((await here.auth("change-password", { currentPassword: PASSWORD, password })).status).toBe(200);
    expect(await here.call(getMe, {})).toMatchObject({ name: "Pat" });
    await expect(there.call(getMe, {})).rejects.toMatchObject(signedOut);
  });

  it("is reset by an owner's link, once", async () => {
    const old = await join("Rita", "viewer");
    const link = await as()(createPasswordReset, { email: old.email });
    expect((await reset({ path: `${link.path}x` })).status).toBe(404);
    expect((await reset(link)).status).toBe(200);
    expect((await reset(link)).status).toBe(404);
    await expect(old.call(getMe, {})).rejects.toMatchObject(signedOut);
    expect((await signIn(old.email, PASSWORD)).status).toBe(401);
    expect((await signIn(old.email, password)).status).toBe(200);
  });

  it("is not reset by a link that is a day old, or whose maker is no longer an owner", async () => {
    const former = await addPerson("Former", "owner");
    const orphaned = await former.call(createPasswordReset, { email: "rita@example.com" });
    await as()(setMemberRole, { id: former.id, role: "viewer" });
    expect((await reset(orphaned)).status).toBe(404);
    const stale = await as()(createPasswordReset, { email: "rita@example.com" });
    skipAhead(24 * 60 + 1);
    expect((await reset(stale)).status).toBe(404);
  });

  it("is reset by the link that the command prints", async () => {
    const stdout = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    vi.spyOn(process.stderr, "write").mockReturnValue(true);
    printResetLink("Rita@example.com");
    const path = String(stdout.mock.lastCall?.[0]).trim();
    vi.restoreAllMocks();
    expect((await reset({ path })).status).toBe(200);
  });
});

it("says in plain words what is wrong with a field", async () => {
  const answer = await signIn(`${"a".repeat(300)}@example.com`, PASSWORD);
  expect((await answer.json()).error.message).toBe("The email must have at most 254 characters.");
});
