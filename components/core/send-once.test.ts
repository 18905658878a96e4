import { afterEach, expect, test, vi } from "vitest";
import { createClient } from "@/lib/core/api/client";
import { createTask } from "@/lib/projects/tasks/contracts";
import { sendingOnce } from "./send-once";

afterEach(() => vi.useRealTimers());

/** A client whose server answers with these statuses in turn, and then with 200. */
function clientOf(...statuses) {
  const ids = [];
  async function fetch(request) {
    ids.push((await request.json()).requestId);
    const status = statuses.shift() ?? 200;
    if (status === "cut") return new Response('{"key":');
    return Response.json(status === 400 ? { error: { code: "invalid", message: "No" } } : {}, { status });
  }
  const client = sendingOnce(createClient({ baseUrl: "http://127.0.0.1", fetch }));
  return { ids, create: (title = "Cache") => client.call(createTask, { project: "p", title }) };
}

test("a double click is one request, even if the reply came between the clicks", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { ids, create } = clientOf();
  await Promise.all([create(), create()]);
  await create();
  expect(ids).toHaveLength(1);
});

test("the same again is a new request after a while, or after something else", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { ids, create } = clientOf();
  await create();
  vi.advanceTimersByTime(2000);
  await create();
  await create("Queue");
  await create();
  expect(new Set(ids).size).toBe(4);
});

test("a retry keeps its id after a lost reply, and not after a refusal", async () => {
  const { ids, create } = clientOf(504, 400);
  await expect(create()).rejects.toMatchObject({ code: "unavailable" });
  await expect(create()).rejects.toMatchObject({ code: "invalid" });
  await create();
  expect(ids[1]).toBe(ids[0]);
  expect(ids[2]).not.toBe(ids[0]);
});

test("a reply that breaks off counts as lost", async () => {
  const { ids, create } = clientOf("cut");
  await expect(create()).rejects.toMatchObject({ code: "unavailable" });
  await create();
  expect(ids).toEqual([ids[0], ids[0]]);
});

test("on, off and on again are three requests, though the first is still under way", async () => {
  const { ids, create } = clientOf();
  await Promise.all([create("on"), create("off"), create("on")]);
  expect(new Set(ids).size).toBe(3);
});
