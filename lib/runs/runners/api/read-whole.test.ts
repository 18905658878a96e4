import { expect, test } from "vitest";
import { assertReadWhole } from "./read-whole";

const check = (counted, sent) => () => assertReadWhole("m", counted, sent);

// Each count is below what the thriftiest tokenizers make of such a text.
test.each([
  ["English", "The cache halves the latency of most requests. ", 8],
  ["Russian", "Кэш вдвое сокращает задержку большинства запросов. ", 6],
  ["Chinese", "缓存使大多数请求的延迟减少了一半。", 6],
  ["Thai", "แคชช่วยลดเวลาแฝงของคำขอส่วนใหญ่ลงครึ่งหนึ่ง", 9],
  ["a padded table", `| Cache ${" ".repeat(60)}| yes |\n|${"-".repeat(70)}|---|\n`, 5],
])("%s raises no false alarm, and a tenth of it does", (_, line, tokens) => {
  const texts = [line.repeat(1000)];
  expect(check(tokens * 1000, { texts })).not.toThrow();
  expect(check(tokens * 100, { texts })).toThrow(/dropped a part/);
});

test("a count that falls while the conversation grows is an alarm, and no count at all is none", () => {
  const result = "word ".repeat(400);
  const sent = { texts: ["word ".repeat(2000), result], grown: { from: 3647, by: [result] } };
  expect(check(1947, sent)).toThrow(/counted 1,947/);
  expect(check(4100, sent)).not.toThrow();
  expect(check(0, sent)).not.toThrow();
});
