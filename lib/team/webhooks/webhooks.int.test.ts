import { createHmac } from "node:crypto";
import type http from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { recordActivity, type NewActivity } from "@/lib/accounts/record-activity";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { createProject } from "@/lib/projects/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { addPerson } from "@/lib/testing/people";
import { useProxy } from "@/lib/testing/proxy";
import { serve } from "@/lib/testing/serve";
import { skipAllWaits } from "@/lib/testing/skip-wait";
import {
  createWebhook,
  deleteWebhook,
  listDeliveries,
  listInbox,
  listWebhooks,
  retryDelivery,
  testWebhook,
  updateWebhook,
} from "../contracts";
import { jobs } from "../jobs";

useDatabase();
useWorker(jobs);

const admin = as();
const happen = (type: NewActivity["type"], activity: Partial<NewActivity> = {}) =>
  recordActivity({ userId: null, name: "Ada" }, { type, summary: "did it", ...activity });

/** A webhook to a receiver that answers with these statuses in turn, and then with 200. */
async function addWebhook(
  settings: { events: string[]; projectSlug?: string },
  statuses: number[] = [],
  { path = "/secret-path", retryAfter = "90" } = {},
) {
  const requests: { url?: string; headers: http.IncomingHttpHeaders; body: string }[] = [];
  const { host } = await serve(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(statuses.shift() ?? 200, { location: "/elsewhere", "retry-after": retryAfter }).end();
  });
  const url = `http://${host}${path}`;
  const { id, secret } = await admin(createWebhook, { name: "Chat", url, ...settings });
  onTestFinished(async () => void (await admin(deleteWebhook, { id })));
  return { id, secret, requests, deliveries: async () => (await admin(listDeliveries, { id })).items };
}

it("sends a signed body that Slack can show, in which people's text stays text", async () => {
  const { secret, requests } = await addWebhook({ events: ["comment.*"] });
  await happen("comment.created", { summary: "wrote <!channel> & @all", href: "/p/x" });
  await expect.poll(() => requests).toHaveLength(1);

  const { headers, body } = requests[0]!;
  expect(JSON.parse(body)).toMatchObject({
    text: "Ada wrote &lt;!channel&gt; &amp; @\u2060all <http://127.0.0.1:3000/p/x|Open>",
    type: "comment.created",
    summary: "wrote <!channel> & @all",
  });
  const signature = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"))
    .update([headers["webhook-id"], headers["webhook-timestamp"], body].join("."))
    .digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);

  const stored = JSON.stringify([
    await db().webhook.findMany(),
    await db().activity.findMany(),
    await admin(listWebhooks, {}),
  ]);
  for (const hidden of [secret, "secret-path"]) expect(stored).not.toContain(hidden);
});

it("sends only the chosen events of the chosen project, and only a test while paused", async () => {
  await admin(createProject, { name: "Mine", slug: "mine" });
  const { id: projectId } = await db().project.findUniqueOrThrow({ where: { slug: "mine" } });
  const { id, deliveries } = await addWebhook({ events: ["run.failed"], projectSlug: "mine" });
  const idle = () => expect.poll(() => query`SELECT 1 FROM graphile_worker.jobs`).toEqual([]);

  await happen("run.failed");
  await happen("run.started", { projectId });
  await happen("run.failed", { projectId });
  await idle();
  await admin(updateWebhook, { id, enabled: false });
  await happen("run.failed", { projectId });
  await admin(testWebhook, { id });
  await idle();
  expect((await deliveries()).map(({ type, status }) => `${type} ${status}`)).toEqual([
    "webhook.tested delivered",
    "run.failed delivered",
  ]);
});

/** In seconds, for the one attempt that is waiting. */
async function nextWait() {
  const waits = () =>
    query`SELECT extract(epoch FROM run_at - now())::float AS s FROM graphile_worker.jobs WHERE run_at > now()`;
  await expect.poll(waits).toHaveLength(1);
  return (await waits())[0].s;
}

it("tries every failure again under the same id for three days, follows no redirect, and can be sent again", async () => {
  const statuses = [429, 404, 400, 401, 307, 500, 503, 403, 404, 404];
  const { requests, deliveries } = await addWebhook({ events: ["run.failed"] }, [...statuses]);
  await happen("run.failed");
  const waits = [];
  for (const [index, status] of statuses.slice(0, -1).entries()) {
    await expect
      .poll(deliveries)
      .toMatchObject([{ status: "pending", attempts: index + 1, outcome: `HTTP ${status}` }]);
    waits.push(await nextWait());
    await admin(retryDelivery, { id: (await deliveries())[0]!.id });
  }
  await expect.poll(deliveries).toMatchObject([{ status: "failed", attempts: 10 }]);
  expect(waits[0]).toBeGreaterThan(60);
  expect(waits.reduce((sum, wait) => sum + wait) / 86_400).toBeGreaterThan(3);
  expect(new Set(requests.map(({ url, headers }) => `${url} ${headers["webhook-id"]}`)).size).toBe(1);

  await admin(retryDelivery, { id: (await deliveries())[0]!.id });
  await expect.poll(deliveries).toMatchObject([{ status: "delivered", attempts: 11 }]);
});

it("waits until the date in Retry-After", async () => {
  const retryAfter = new Date(Date.now() + 7_200_000).toUTCString();
  const { deliveries } = await addWebhook({ events: ["run.failed"] }, [503], { retryAfter });
  await happen("run.failed");
  expect(await nextWait()).toBeGreaterThan(7100);
  await expect.poll(() => skipAllWaits().then(deliveries)).toMatchObject([{ status: "delivered" }]);
});

it("gives a receiver 20 seconds, and a pause meanwhile ends the retries", async () => {
  const timeout = new AbortController();
  const limit = vi.spyOn(AbortSignal, "timeout").mockReturnValue(timeout.signal);
  onTestFinished(() => limit.mockRestore());
  const received = vi.fn();
  const { id } = await admin(createWebhook, {
    name: "Slow",
    url: (await serve(received)).url,
    events: ["run.failed"],
  });
  onTestFinished(async () => void (await admin(deleteWebhook, { id })));
  await happen("run.failed");
  await expect.poll(() => received.mock.calls).toHaveLength(1);
  expect(limit).toHaveBeenCalledWith(20_000);

  await admin(updateWebhook, { id, enabled: false });
  timeout.abort(new DOMException("", "TimeoutError"));
  await expect.poll(() => query`SELECT 1 FROM graphile_worker.jobs`).toEqual([]);
  expect((await admin(listDeliveries, { id })).items).toMatchObject([{ status: "failed" }]);
});

it("switches a webhook off on 410 and tells the owners, until one resumes it", async () => {
  const owner = await addPerson("Olga", "owner");
  const { id, deliveries } = await addWebhook({ events: ["run.failed"] }, [503, 410]);
  await happen("run.failed");
  await nextWait();
  await happen("run.failed");
  await expect.poll(deliveries).toMatchObject([
    { status: "failed", outcome: "HTTP 410" },
    { status: "failed", outcome: "The webhook was switched off" },
  ]);
  expect((await admin(listWebhooks, {})).items).toMatchObject([
    { enabled: false, goneAt: expect.any(String) },
  ]);
  await expect
    .poll(async () => (await owner.call(listInbox, {})).items)
    .toMatchObject([{ type: "webhook.switched_off", href: "/settings/webhooks" }]);

  await admin(updateWebhook, { id, enabled: true });
  expect((await admin(listWebhooks, {})).items).toMatchObject([{ enabled: true, goneAt: null }]);
  await happen("run.failed");
  await expect.poll(async () => (await deliveries())[0]?.status).toBe("delivered");
});

it("sends Discord a body of its own, in which people's text stays text and fits", async () => {
  const path = "/api/webhooks/123456789012345678/a-token_1?thread_id=7";
  const { requests } = await addWebhook({ events: ["comment.*"] }, [], { path });
  await happen("comment.created", {
    summary: "wrote @everyone <@1>\n# **big** [x](https://a.test)",
    href: "/p/x",
  });
  await expect.poll(() => requests).toHaveLength(1);
  expect(requests[0]!.url).toBe(`${path}&wait=true`);
  expect(JSON.parse(requests[0]!.body)).toEqual({
    content: String.raw`Ada wrote \@everyone \<\@1\> \# \*\*big\*\* \[x\]\(https\://a\.test\) [Open](<http://127.0.0.1:3000/p/x>)`,
    allowed_mentions: { parse: [] },
    flags: 4,
  });

  await happen("comment.created", { summary: "*😀".repeat(2000), href: "/p/x" });
  await expect.poll(() => requests).toHaveLength(2);
  const { content } = JSON.parse(requests[1]!.body);
  expect(content.length).toBeLessThanOrEqual(2000);
  expect(content).toMatch(/^Ada (\\\*|😀){900,}… \[Open\]\(<.*>\)$/u);
});

it("sends through a proxy", async () => {
  const { asked } = await useProxy((await serve((_, response) => response.end())).port);
  const { id } = await admin(createWebhook, {
    name: "Far",
    url: "http://chat.test/hook",
    events: ["run.failed"],
  });
  await admin(testWebhook, { id });
  await expect
    .poll(async () => (await admin(listDeliveries, { id })).items)
    .toMatchObject([{ status: "delivered" }]);
  expect(asked).toEqual(["POST http://chat.test/hook"]);
});
