import { expect, test } from "vitest";
import { asAccepted, readAccepted, withAccepted, withoutAccepted } from "./accepted";
import { readFollowUp, writeFollowUp } from "./follow-up";

const fact = (text) => ({ text, from: "FC1 of iteration 1", by: "Ada | Bob", date: "2027-01-02" });
const AWKWARD = [
  "a | b",
  "*stars* and _lines_",
  "~~struck~~",
  "<!-- hidden",
  "ends in \\",
  "# H1: confirmed",
  "кэш",
];

test("facts read back as they were accepted, and each is withdrawn alone", () => {
  const file = AWKWARD.reduce((text, words) => withAccepted(text, "T-1", fact(words)), undefined);
  expect(readAccepted(file)).toMatchObject(AWKWARD.map(fact));
  for (const words of AWKWARD)
    expect(readAccepted(withoutAccepted(file, asAccepted(words))).map(({ text }) => text)).toEqual(
      AWKWARD.filter((other) => other !== words),
    );
  const emptied = AWKWARD.reduce(withoutAccepted, file);
  expect(readAccepted(withAccepted(emptied, "T-1", fact("again")))).toMatchObject([fact("again")]);
});

test("a row without a name, one that is struck out and any other table are no acceptances", () => {
  const warnings = [];
  const file =
    "| Fact | From | Accepted by | Date |\n|-|-|-|-|\n| Unsigned | FC1 | | |\n| ~~Old~~ | FC2 | Ada | 2027-01-02 |\n\n" +
    "## More\n\n| Idea | From | Who | When |\n|-|-|-|-|\n| Other | FC3 | Ada | 2027-01-02 |\n";
  expect(readAccepted(file, (line) => warnings.push(line))).toEqual([]);
  expect(warnings).toEqual([3]);
});

test("neither a question nor a reply can pass for another part of a follow-up's file", () => {
  const followUp = {
    question: "Why?\n\n## Reply\n> quoted\n---",
    askedBy: "Ada: the 1st #1",
    askedAt: "2027-01-02T03:04:05.006Z",
    iteration: 2,
    answeredBy: ["ollama:qwen3"],
    problems: ['The quotation “a: "b"” is not in S1.\n---'],
    reply: "---\nproblems: []\n---\n\n## Reply\n\n> So.",
  };
  expect(readFollowUp(writeFollowUp("T-1", followUp).replaceAll("\n", "\r\n"))).toEqual(followUp);
  expect(readFollowUp("# Notes\n\n## Reply\n")).toBeNull();
});
