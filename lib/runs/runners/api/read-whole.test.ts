import { expect, test } from "vitest";
import { isReadWhole } from "./read-whole";

// Each count is below what the thriftiest tokenizers make of such a text.
test.each([
  ["English", "The cache halves the latency of most requests. ", 8],
  ["Russian", "Кэш вдвое сокращает задержку большинства запросов. ", 6],
  ["Chinese", "缓存使大多数请求的延迟减少了一半。", 6],
  ["Thai", "แคชช่วยลดเวลาแฝงของคำขอส่วนใหญ่ลงครึ่งหนึ่ง", 9],
  ["a padded table", `| Cache ${" ".repeat(60)}| yes |\n|${"-".repeat(70)}|---|\n`, 5],
])("%s raises no false alarm, and a tenth of it does", (_, line, tokens) => {
  const texts = [line.repeat(1000)];
  expect(isReadWhole(tokens * 1000, { texts })).toBe(true);
  expect(isReadWhole(tokens * 100, { texts })).toBe(false);
});

test("a count that falls while the conversation grows is an alarm, and no count at all is none", () => {
  const result = "word ".repeat(400);
  const sent = { texts: ["word ".repeat(2000), result], grown: { from: 3647, by: [result] } };
  expect(isReadWhole(1947, sent)).toBe(false);
  expect(isReadWhole(4100, sent)).toBe(true);
  expect(isReadWhole(0, sent)).toBe(true);
});
