import fc from "fast-check";
import { expect, test } from "vitest";
import { rankPassages } from "./passages";
import { MAX_PASSAGE, splitPassages } from "./split-passages";

const best = (query, ...texts) =>
  rankPassages(
    texts.map((text, index) => ({ id: `S${index + 1}`, text })),
    query,
    5,
  );

test.each([
  ["How much did caching reduce latencies?", "Latency was reduced by half.", "How much tea did they drink?"],
  ["Какова задержка очереди?", "Задержки в очередях выросли.", "Кеш не помог."],
  ["缓存降低了多少延迟？", "开启缓存后延迟下降了一半。", "内存使用没有增加。"],
  ["캐시가 지연을 줄였나요?", "캐시를 켜자 지연이 줄었다.", "메모리는 그대로였다."],
  ["ما هو التأخير؟", "انخفض وَتأخير الطلبات", "لم ترتفع الذاكرة"],
])("a whole question finds its passage: %s", (question, answer, other) => {
  const common = "How much did it cost? How much did it weigh?";
  expect(best(question, other, common, answer, common)[0]).toMatchObject({ source: "S3", text: answer });
});

test("a query with no word of any source finds nothing", () => {
  expect(best("zebra", "Latency fell.")).toEqual([]);
  expect(best("?", "Latency fell.")).toEqual([]);
  expect(best("latency")).toEqual([]);
});

test("a passage knows its page and line, and keeps its heading", () => {
  const text = "<!-- page 1 -->\n\nOpening.\n\n<!-- page 2 -->\n\nMore.\n\n## Results\n\nLatency fell.";
  expect(best("latency", text)).toEqual([
    { source: "S1", text: "## Results\n\nLatency fell.", page: 2, line: 9 },
  ]);
});

test("a row of a long table comes whole, under the table's head", () => {
  const rows = Array.from({ length: 500 }, (_, index) => `| queue${index} | ${index * 3} ms |`);
  const [{ text }] = best("queue377", ["| Queue | Wait |", "| --- | --- |", ...rows].join("\n"));
  expect(text).toMatch(/^\| Queue \| Wait \|\n/);
  expect(text).toContain("\n| queue377 | 1131 ms |");
});

test("splitting loses no character and keeps to the limit", () => {
  const part = fc.constantFrom(
    "word ",
    "End. ",
    "\n",
    "\n\n",
    "# Title\n\n",
    "😀".repeat(400),
    "x".repeat(900),
  );
  const squeezed = (text) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(fc.array(part, { maxLength: 60, size: "max" }), (parts) => {
      const texts = splitPassages(parts.join("")).map(({ text }) => text);
      expect(squeezed(texts.join(""))).toBe(squeezed(parts.join("")));
      expect(texts.filter((text) => text.length > MAX_PASSAGE || !text.isWellFormed())).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("a passage has the page that a quotation there would have, however the marker is written", () =>
  expect(splitPassages("<!--Page 4-->\nOne <!-- page 5 --> two")).toEqual([
    { text: "One", page: 4, line: 2 },
    { text: "two", page: 5, line: 2 },
  ]));
