import { createHmac } from "node:crypto";
import type http from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { recordActivity, type NewActivity } from "@/lib/accounts/record-activity";
import { db } from "@/lib/core/db/client";
import { createProject } from "@/lib/projects/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { serve } from "@/lib/testing/serve";
import { skipAllWaits } from "@/lib/testing/skip-wait";
import {
  createWebhook,
  deleteWebhook,
  listDeliveries,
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
async function addWebhook(settings: { events: string[]; projectSlug?: string }, statuses: number[] = []) {
  const requests: { headers: http.IncomingHttpHeaders; body: string }[] = [];
  const { host } = await serve(async (request, response) => {
    requests.push({ headers: request.headers, body: await text(request) });
    response.writeHead(statuses.shift() ?? 200, { location: "/elsewhere", "retry-after": "90" }).end();
  });
  const url = `http://${host}/secret-path`;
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
  const idle = () => expect.poll(() => db().$queryRaw`SELECT 1 FROM graphile_worker.jobs`).toEqual([]);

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

it("tries again under the same id, no sooner than Retry-After, and gives up after seven attempts", async () => {
  const { requests, deliveries } = await addWebhook({ events: ["run.failed"] }, [
    429,
    ...Array<number>(6).fill(503),
  ]);
  await happen("run.failed");
  await expect.poll(deliveries).toMatchObject([{ status: "pending", attempts: 1, outcome: "HTTP 429" }]);
  expect(
    await db().$queryRaw`SELECT 1 FROM graphile_worker.jobs WHERE run_at >= created_at + interval '60 s'`,
  ).toHaveLength(1);

  await expect.poll(() => skipAllWaits().then(deliveries)).toMatchObject([{ status: "failed", attempts: 7 }]);
  expect(new Set(requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});

it("follows no redirect, and lets an owner send a refused delivery again", async () => {
  const { requests, deliveries } = await addWebhook({ events: ["run.failed"] }, [307]);
  await happen("run.failed");
  await expect.poll(deliveries).toMatchObject([{ status: "failed", outcome: "HTTP 307" }]);
  expect(requests).toHaveLength(1);
  await admin(retryDelivery, { id: (await deliveries())[0]!.id });
  await expect.poll(deliveries).toMatchObject([{ status: "delivered", attempts: 2 }]);
});
