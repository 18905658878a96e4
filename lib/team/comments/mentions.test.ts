import { expect, test } from "vitest";
import { mentionedIn } from "./mentions";

const people = ["Ana", "Ana Lima", "Bo (QA)", "Юля"].map((name) => ({ name }));

test.each([
  ["@Ana, look", ["Ana"]],
  ["ask @ana lima.", ["Ana Lima"]],
  ["**@Bo (QA)** and @юля", ["Bo (QA)", "Юля"]],
  ["@Anatole", []],
  ["write to me@Ana", []],
  ["`@Ana` and\n```\n@Юля\n```", []],
])("%j mentions %j", (body, names) => {
  expect(mentionedIn(body, people).map(({ name }) => name)).toEqual(names);
});
