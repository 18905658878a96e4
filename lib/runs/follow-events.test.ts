import { expect, test } from "vitest";
import { AppError } from "@/lib/core/errors";
import { followEvents } from "./follow-events";

const piece = (id, text) => ({ id, data: { type: "output", text } });
const status = (id, value) => ({ id, data: { type: "run.status", status: value } });

async function follow(...connections) {
  const seen = { asked: [], text: "", states: [] };
  const client = {
    async *stream(_, { after }) {
      seen.asked.push(after);
      for (const step of connections.shift()) {
        if (step instanceof Error) throw step;
        yield step;
      }
    },
  };
  await followEvents(
    client,
    { run: "r", cursor: { after: 0, ended: false }, signal: new AbortController().signal },
    {
      onEvent: (event) => (seen.text += event.text ?? ""),
      onConnection: (state) => state === seen.states.at(-1) || seen.states.push(state),
    },
  );
  return seen;
}

test("a dropped stream goes on where it stopped, and repeats nothing", async () => {
  const seen = await follow(
    [piece(1, "a"), piece(2, "b"), new TypeError("network error")],
    [piece(2, "b"), piece(3, "c"), status(4, "done")],
  );
  expect(seen).toEqual({ asked: [0, 1], text: "abc", states: ["live", "reconnecting", "live", "closed"] });
});

test("a stream that closes before the run has ended is opened again", async () => {
  const seen = await follow([status(1, "failed"), status(2, "running")], [piece(3, "a"), status(4, "done")]);
  expect(seen.text).toBe("a");
});

test("a refusal is not tried again", async () => {
  await expect(follow([new AppError("not_found", "There is no run.")])).rejects.toThrow("There is no run.");
});
