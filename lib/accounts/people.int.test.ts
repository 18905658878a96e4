import { beforeAll, describe, expect, it } from "vitest";
import type { Client } from "@/lib/core/api/client";
import { db } from "@/lib/core/db/client";
import { listAuditLog, watchChanges } from "@/lib/team/contracts";
import { createProject, getProject, listProjects } from "@/lib/projects/contracts";
import { as, restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addPerson, join, PASSWORD } from "@/lib/testing/people";
import {
  createInvitation,
  createToken,
  getMe,
  getProjectAccess,
  listInvitations,
  listMembers,
  listTokens,
  removeMember,
  revokeToken,
  setMemberRole,
  setProjectAccess,
  updateMe,
} from "./contracts";

useDatabase();

const admin = as();
const signedOut = { code: "unauthenticated" };

beforeAll(async () => {
  for (const slug of ["open", "closed"]) await admin(createProject, { name: slug, slug });
});

/** Resolves once the stream is open, to a promise of its end. */
async function openStream(client: Pick<Client, "stream">) {
  const events = client.stream(watchChanges, {});
  await events.next();
  const drain = async () => {
    while (!(await events.next()).done);
  };
  return { ended: drain() };
}

describe("owners", () => {
  it("never all go, even when two step down at once", async () => {
    const owners = [await addPerson("Ann", "owner"), await addPerson("Bo", "owner")];
    const results = await Promise.allSettled([
      admin(removeMember, { id: owners[0]!.id }),
      admin(setMemberRole, { id: owners[1]!.id, role: "viewer" }),
    ]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    const left = (await admin(listMembers, {})).items.filter(({ role }) => role === "owner");
    expect(left).toHaveLength(1);
    await expect(admin(removeMember, { id: left[0]!.id })).rejects.toThrow("is the last owner");
  });

  it("take their open invitations with them", async () => {
    const leaver = await addPerson("Leaver", "owner");
    await leaver.call(createInvitation, { email: "again@example.com", role: "owner" });
    await admin(removeMember, { id: leaver.id });
    expect((await admin(listInvitations, {})).items).toEqual([]);
  });
});

describe("removing someone", () => {
  it("ends their session, tokens and open streams, and keeps their history", async () => {
    const browser = await join("Remy", "editor");
    const script = restClient((await browser.call(createToken, { name: "CI", scope: "read" })).token);
    const streams = [await openStream(browser), await openStream(script)];

    await admin(removeMember, { id: browser.id });
    await Promise.all(streams.map(({ ended }) => ended));
    await expect(browser.call(getMe, {})).rejects.toMatchObject(signedOut);
    await expect(script.call(getMe, {})).rejects.toMatchObject(signedOut);
    expect((await browser.auth("sign-in", { email: browser.email, password: PASSWORD })).status).toBe(401);
    expect((await admin(listAuditLog, { q: "remy token" })).items).toMatchObject([
      { actorName: "Remy", actorId: browser.id, actorEmail: null },
    ]);
    expect((await join("Remy", "viewer")).id).not.toBe(browser.id);
  });
});

describe("a token", () => {
  it("is shown once and stored as a hash", async () => {
    const tia = await addPerson("Tia", "editor");
    const { token } = await tia.call(createToken, { name: "Laptop", scope: "full" });
    expect(await restClient(token).call(getMe, {})).toMatchObject({ name: "Tia", scope: "full" });
    const listed = await tia.call(listTokens, {});
    expect(listed.items).toMatchObject([{ ending: token.slice(-4), lastUsedAt: expect.any(String) }]);
    expect(
      JSON.stringify([listed, await db().apiToken.findMany(), await db().activity.findMany()]),
    ).not.toContain(token);
  });

  it("follows its holder's role, expires, and is revoked by its holder alone", async () => {
    const [tom, other] = [await addPerson("Tom", "editor"), await addPerson("Other", "editor")];
    const { id, token } = await tom.call(createToken, { name: "Laptop", scope: "full" });
    await admin(setMemberRole, { id: tom.id, role: "viewer" });
    expect(await restClient(token).call(getMe, {})).toMatchObject({ role: "viewer" });

    const stream = await openStream(restClient(token));
    await expect(other.call(revokeToken, { id })).rejects.toMatchObject({ code: "not_found" });
    await tom.call(revokeToken, { id });
    await stream.ended;
    await expect(restClient(token).call(getMe, {})).rejects.toMatchObject(signedOut);

    const old = await tom.call(createToken, { name: "Old", scope: "read", days: 1 });
    await db().apiToken.update({ where: { id: old.id }, data: { expiresAt: new Date() } });
    await expect(restClient(old.token).call(getMe, {})).rejects.toThrow("expired");
  });

  it("that is limited to a project sees no other, and cannot make a wider one", async () => {
    const lim = await addPerson("Lim", "owner");
    const client = restClient(
      (await lim.call(createToken, { name: "One", scope: "full", projectSlug: "open" })).token,
    );
    expect((await client.call(listProjects, {})).items).toMatchObject([{ slug: "open" }]);
    await expect(client.call(createToken, { name: "All", scope: "full" })).rejects.toMatchObject({
      code: "forbidden",
    });
  });
});

describe("a project that is limited to named members", () => {
  it("does not exist for the others", async () => {
    const [named, outsider] = [await addPerson("Named", "viewer"), await addPerson("Outsider", "editor")];
    const project = "closed";
    await admin(setProjectAccess, { project, restricted: true, memberIds: [named.id] });

    const { people } = await named.call(getProjectAccess, { project });
    expect(people.filter(({ role }) => role !== "owner")).toMatchObject([{ name: "Named" }]);
    expect((await outsider.call(listProjects, {})).items).toMatchObject([{ slug: "open" }]);
    await expect(outsider.call(getProject, { project })).rejects.toThrow('There is no project "closed".');
    await expect(
      outsider.call(createToken, { name: "In", scope: "read", projectSlug: project }),
    ).rejects.toMatchObject({ code: "not_found" });
  });
});

it("lets nobody take a name that reads as someone else's, or as the board's", async () => {
  await addPerson("Nia Moss", "viewer");
  const { call } = await addPerson("Oli", "viewer");
  for (const name of ["nia  MOSS", "Nia\u200b Moss", "Ｎｉａ Moss", "Swarmboard", "Admin token"])
    await expect(call(updateMe, { name }), name).rejects.toThrow("already called");
  await expect(call(updateMe, { name: "\u200b" })).rejects.toThrow("can be seen");
  expect(await call(updateMe, { name: "OLI" })).toMatchObject({ name: "OLI" });
});
