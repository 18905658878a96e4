import fs from "node:fs";
import { expect, test } from "vitest";
import { publicSurface, RELEASED_SURFACE } from "@/lib/testing/public-surface";

test("every released command, flag, route and field is still there, and nothing new is required", () => {
  const now = publicSurface();
  const breaks = Object.entries(JSON.parse(fs.readFileSync(RELEASED_SURFACE, "utf8"))).flatMap(
    ([name, { offers, requires }]) => {
      if (!now[name]) return `${name} is gone`;
      return [
        ...offers.filter((word) => !now[name].offers.includes(word)).map((word) => `${name} lost ${word}`),
        ...now[name].requires
          .filter((word) => !requires.includes(word))
          .map((word) => `${name} requires ${word}`),
      ];
    },
  );
  expect(breaks).toEqual([]);
});
