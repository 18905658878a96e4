import { expect, test, vi } from "vitest";
import { untilSilent } from "./until-silent";

test("passes on what comes, then gives up on a silent stream and lets it go", async () => {
  const cancel = vi.fn();
  const stream = new ReadableStream({ start: (controller) => controller.enqueue("beat"), cancel });
  const chunks = untilSilent(stream, 20);
  expect(await chunks.next()).toMatchObject({ value: "beat" });
  await expect(chunks.next()).rejects.toMatchObject({ code: "unavailable" });
  expect(cancel).toHaveBeenCalled();
});
