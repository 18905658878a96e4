import { expect, test } from "vitest";
import { readJson } from "./read-input";

const post = (body) => new Request("http://board.test", { method: "POST", body, duplex: "half" });

test("a body that breaks off, or grows past its limit, is the caller's fault", async () => {
  const broken = new ReadableStream({ pull: (stream) => stream.error(new Error("ECONNRESET")) });
  await expect(readJson(post(broken))).rejects.toMatchObject({ code: "invalid" });
  await expect(readJson(post('{"a":1}'), 3)).rejects.toMatchObject({ code: "too_large" });
});
