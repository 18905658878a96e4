import { expect, test } from "vitest";
import { RELATED, relatedness, subjectOf } from "./relatedness";

const QUEUE = "Should we move our job queue from Redis to PostgreSQL?";

test.each([
  [QUEUE, "Redis runs without persistence in production", true],
  [QUEUE, "Which queues do the billing jobs use?", true],
  [QUEUE, "Should we move our office to Berlin?", false],
  [QUEUE, "Which font should we use for the new logo?", false],
  [
    QUEUE,
    "The intern's job is to redraw the logo, the icons, the slides and the letterhead by spring",
    false,
  ],
  ["Стоит ли перенести очередь задач?", "Очереди задач работают на Redis", true],
  ["Стоит ли перенести очередь задач?", "Стоит ли нам переехать в Берлин?", false],
  ["Should we?", "Should we?", false],
])("%s | %s: %s", (question, text, isRelated) => {
  expect(relatedness(subjectOf(question), subjectOf(text)) >= RELATED).toBe(isRelated);
});
