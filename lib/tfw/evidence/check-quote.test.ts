import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkCitations, QuotableSource } from "./check-quote";
import { writeSource } from "./source-file";

const sourceOf = (body) => new QuotableSource(writeSource({ title: "Front matter words" }, body));
const check = (body, quote) => sourceOf(body).check(quote);

describe("a quote is found", () => {
  it.each([
    ["the ﬁrst “clean” re-\nsult in **three** years", "The first 'clean' result in three  years"],
    ["a well-\nknown re-\n\n<!-- page 2 -->\n\nsult", "a well-known result"],
    ["a re-\r\nsult and a co\u00adoperative", "a re- sult and a cooperative"],
    ["cost—benefit, 10–20 ms, −5 °C", "cost - benefit, 10-20ms, -5°C"],
    ["It fell—sharply—in May", "sharply"],
    ["It fell by 48 % in May, then rose", "fell by 48% in May."],
    ["unsafe, then safe", "safe"],
    ["| Year | Ducks |\n| --- | --- |\n| 2019 | 120 |", "2019 | 120"],
    ["| Year | Ducks |\n| --- | --- |\n| 20 | 120 |", "| 120 |"],
    ["see [the *full* report](https://x.example/a_(b)) now", "see the full report now"],
    ["max\\_jobs is \\[not\\] 2\\*3 &amp; more", "max_jobs is [not] 2*3 & more"],
    ["> one line\n> and the next", "one line and the next"],
    ["Steps:\n\n- warm it\n- test it", "Steps: warm it test it"],
    ["area of 10<sup>23</sup> m²", "10²³ m^2"],
    ["a clear result¹ came", "a clear result"],
    ["Die Straße in İstanbul, ΟΔΟΣ", "die STRASSE in istanbul, οδος"],
    ["Tiếng Việt 한국어 がき".normalize("NFD"), "Tiếng Việt 한국어 がき"],
    ["开启缓存后，延迟下\n降了４８％。", "缓存后,延迟下降了48%"],
    ["ความหน่วงลดลงมาก", "ลดลง"],
    ["He waited… and left", "waited... and left"],
    ["The rate did not rise", "… did not rise …"],
    ["it was > 5 mg", "> 5 mg"],
    ["## Results\n\nIt fell.", "## Results It fell"],
    ["| # | Name |\n| --- | --- |\n| 1 | Tea |", "# | Name"],
    ["They chose Redis™ then", "They chose Redis"],
    ["使用量は増加しなかった。", "増加しなかった"],
    ["48% 감 소 했 지 만 메모\n리", "48% 감소했지만 메모리"],
    ["| People | 83,190,556² |", "People | 83,190,556"],
    ["it rose in 2020¹,²", "rose in 2020"],
    ["Growth: 5%。下降", "5%"],
  ])("in %j: %j", (body, quote) => expect(check(body, quote).result).toBe("found"));
});

describe("a quote is not found", () => {
  it.each([
    ["it is unsafe here", "safe here"],
    ["it is un**safe** here", "safe here"],
    ["it is un-\nsafe here", "safe here"],
    ["it is non-safe here", "safe here"],
    ["it is sugar-free", "it is sugar"],
    ["we can't go", "we can"],
    ["he is not able", "he is notable"],
    ["they re-sign today", "they resign today"],
    ["above 141 jobs", "above 14"],
    ["above 14.5 jobs", "above 14"],
    ["above 14.5 jobs", "5 jobs"],
    ["above .5 jobs", "5 jobs"],
    ["above 1,400 jobs", "400 jobs"],
    ["above 1\u202f400 jobs", "400 jobs"],
    ["above 1,400 jobs", "above 1.400 jobs"],
    ["rose by 14% then", "rose by 14"],
    ["a change of -14 points", "14 points"],
    ["a change of -14 points", "change of 14 points"],
    ["a change of 14 points", "-14 points"],
    ["| a | −14 |", "a | 14"],
    ["by 10–20 points", "20 points"],
    ["by 10-\n20 points", "by 1020 points"],
    ["about 10² cases", "about 102 cases"],
    ["about 10² cases", "about 10"],
    ["about 1½ cases", "about 1"],
    ["| 1 | 4 |", "14"],
    ["it is 2*3", "it is 23"],
    ["这个方法不安全", "安全"],
    ["增长了14万人", "增长了14"],
    ["温度为-5度", "5度"],
    ["使用量は増加しなかった。", "使用量は増加し"],
    ["in <5% of cases", "5% of cases"],
    ["| 1 | .5 |", "1.5"],
    ["un café noir".normalize("NFD"), "un cafe"],
    ["Nothing here", "Front matter words"],
    ["one\n\n<!-- page 2 -->\n\ntwo", "page 2"],
    ["Anything at all.", "…"],
    ["first this, then that", "then that … first this"],
    [`first this ${"and so on ".repeat(100)} then that`, "first this … then that"],
    ["the rate is unsafe", "the rate … safe"],
  ])("in %j: %j", (body, quote) => expect(check(body, quote).result).toMatch(/altered|missing/));
});

const REPORT = "Intro.\n\n<!-- page 4 -->\n\nThe rate did not rise by 14%. Memory was flat.";

it("gives the page, the place and the passage", () => {
  const source = sourceOf(REPORT);
  const { page, range, passage, highlight } = source.check("DID NOT rise");
  expect([page, range.line, source.text.slice(range.start, range.end)]).toEqual([4, 9, "did not rise"]);
  expect(passage).toMatch(/^Intro\.\s+The rate did not rise by 14%\. Memory was flat\.$/);
  expect(passage.slice(highlight.start, highlight.end)).toBe("did not rise");
});

it("says what a shortened quote leaves out", () => {
  expect(check(REPORT, "The rate [...] rise … 14%")).toMatchObject({
    result: "shortened",
    omitted: ["did not", "by"],
  });
});

it("shows the nearest passage of an altered quote, in a long source too", () => {
  const filler = "Some other sentence about the weather. ".repeat(500);
  expect(check(filler + REPORT + filler, "The rate did rise by 41%")).toMatchObject({
    result: "altered",
    nearest: "The rate did not rise by 14%",
    page: 4,
  });
  expect(check(REPORT, "Nobody has measured any of this")).toEqual({ result: "missing" });
});

it("shows the nearest passage in a long source without spaces", () => {
  const filler = "今天的天气很好，我们出去散步。".repeat(300);
  expect(check(`${filler}缓存使延迟下降了四成。${filler}`, "缓存使延迟上升了四成").nearest).toBe(
    "缓存使延迟下降了四成",
  );
});

it("asks for each source once, and keeps the citations' order", () => {
  const asked = [];
  const citations = [
    { source: "S1", quote: "Memory was flat" },
    { task: "T-2", source: "S1", quote: "Memory was flat" },
    { source: "S1", quote: null },
  ];
  const checked = checkCitations(citations, ({ task }) => (asked.push(task), task ? undefined : REPORT));
  expect(checked.map(({ result }) => result)).toEqual(["found", "no-source", "unquoted"]);
  expect(asked).toHaveLength(2);
});

describe("for any run of words", () => {
  const word = fc.constantFrom(
    ..."safe unsafe non-safe 14 14.5 -14 1,400 14% rate café кэш can can't".split(" "),
  );
  const words = (maxLength) => fc.array(word, { minLength: 1, maxLength });
  const dress = fc.constantFrom(
    (text) => text,
    (text) => text.toUpperCase(),
    (text) => text.normalize("NFD"),
    (text) => `**${text}**`,
    (text) => `[${text}](https://x.example)`,
  );
  const space = fc.constantFrom(" ", "\n", "\u00a0", " | ", "\n\n<!-- page 2 -->\n\n");

  it("it is found exactly if the source has those words in that order, however they are laid out", () => {
    const laidOut = fc.array(fc.tuple(word, dress, space), { minLength: 1, maxLength: 30 });
    const property = fc.property(laidOut, words(2), (source, quote) => {
      const body = source.map(([text, dressed, after]) => dressed(text) + after).join("");
      const stands = ` ${source.map(([text]) => text).join(" ")} `.includes(` ${quote.join(" ")} `);
      expect(check(body, quote.join(" ")).result === "found").toBe(stands);
    });
    fc.assert(property, { seed: 17, numRuns: 1000 });
  });
});
